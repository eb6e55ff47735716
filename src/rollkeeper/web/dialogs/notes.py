"""The list of notes and cards, one card, their editor, and one clock."""

from fastapi import APIRouter

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.permission import may_run_the_table
from rollkeeper.errors import UnknownError
from rollkeeper.model.notes import Note
from rollkeeper.play.clocks import clock_names
from rollkeeper.play.notes import PAGE, AddNote, NoteView, note_view, searched
from rollkeeper.play.waiting.calls import Calling
from rollkeeper.referee import completion
from rollkeeper.seats import visibility
from rollkeeper.web.forms.widgets import plain_widget
from rollkeeper.web.http.access import Caller, Number, NumberOrZero, Seated, Words
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs")


def _view(caller: Caller, number: int) -> NoteView | None:
    state, seat = caller.moment.state, caller.seat
    found = visibility.readable(filter(None, [state.maybe(Note, number)]), seat)
    return note_view(state, seat, found[0]) if found else None


@router.get("/notes")
def notes(caller: Seated, search: Words = "", page: NumberOrZero = 0) -> JsonReply:
    state, seat = caller.moment.state, caller.seat
    found = searched(visibility.notes(state, seat), search)[::-1]
    page = min(page, last := max(0, len(found) - 1) // PAGE)
    views = [note_view(state, seat, note) for note in found[page * PAGE :][:PAGE]]
    return part("dialogs/notes", notes=views, gm=seat.gm, search=search, page=page, last=last)


@router.get("/card/{number}")
def card(caller: Seated, number: Number) -> JsonReply:
    """One that is gone gets a dialog too, which replaces the card wherever it is open."""
    heard = completion.listeners(caller.moment.state, caller.seat)
    return part("dialogs/card", note=_view(caller, number), gm=caller.seat.gm, listeners=heard)


@router.get("/writing")
def writing(caller: Seated, card: bool = False, note: NumberOrZero = 0) -> JsonReply:
    old, gm = _view(caller, note) if note else None, caller.seat.gm
    if note and not old:
        # Its open form then stays as it is, with whatever has been typed.
        raise UnknownError("That has been removed or taken back.")
    card = bool(old.title) if old else card
    shown = {
        "title": ("Title", old and old.title, card),
        "text": ("What the players read" if card and gm else "Text", old and old.text, True),
        "gm-notes": ("For you only", old and old.gm_notes, gm and (card or (old and old.gm_notes))),
        "picture": ("Picture", old and old.picture, card or (old and old.picture)),
        # A card's readers are chosen on the card itself.
        "secret": ("Secret", old and old.secret, gm and not (card or (old and old.to))),
    }
    widgets = {
        key: plain_widget(key, AddNote.fields[key], label, value)
        for key, (label, value, wanted) in shown.items()
        if wanted
    }
    return part("dialogs/writing", widgets=widgets, card=card, replace=note, gm=gm)


@router.get("/clock/{number}")
def clock(caller: Seated, number: Number) -> JsonReply:
    state, seat = caller.moment.state, caller.seat
    found = (each for each in visibility.clocks(state, seat) if each.id == number)
    return part(
        "dialogs/clock",
        clock=next(found, None) if may_run_the_table(seat, state.rules) else None,
        gm=seat.gm,
        named=clock_names(state, seat).get(number),
        calling=[kind for kind in actions(state.game).values() if issubclass(kind, Calling)],
    )

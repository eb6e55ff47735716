"""Writing, revealing and listing a campaign's notes and cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    NOTE_LIMIT,
    RECORD,
    listeners,
    named,
    number,
    picture,
    switch,
    text,
)
from rollkeeper.engine.actions.groups import find_listeners
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.model.names import fold, listed, matches, pick
from rollkeeper.model.notes import ALL, Note
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.views import View, key
from rollkeeper.play.portraits import picture_key
from rollkeeper.play.talk import voices
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import command, if_typed, option

PAGE = 20
_FOR_PLAYERS = ("edition", "secret", "shown")


@dataclass(kw_only=True)
class NoteView(View):
    """A note. One with a title is a card."""

    number: int = key("For `--replace`.")
    title: str = key("Empty unless it is a card.")
    text: str = key("Markdown in a card, and plain text otherwise.")
    picture: str = key("The key of its picture, or empty.")
    adventure: int = key("The adventure in which it was written.")
    secret: bool = key("Not every player reads it.")
    to: list[str] | None = key("For the game master: whom a secret one is shown to.", optional=True)
    gm_notes: str | None = key("For the game master: their own part of it.", optional=True)
    shown_at: int
    mine: bool

    @property
    def words(self) -> str:
        return ": ".join(filter(None, [self.title, self.text])) or "A picture"

    @property
    def mark(self) -> str:
        """Who reads it, unless everyone does."""
        if not self.secret:
            return ""
        return f"for {listed(self.to)}" if self.to else "secret"


def note_view(state: State, seat: Seat, note: Note) -> NoteView:
    """Of a note as `visibility.readable` gave it."""
    view = NoteView(
        number=note.id, title=note.title, text=note.text, picture=note.picture,
        adventure=note.adventure, secret=note.secret, mine=visibility.may_rewrite(seat, note),
        shown_at=visibility.shown_at(seat, note) or 0,
    )  # fmt: skip
    if seat.gm:
        told = (state.maybe(Combatant, each) for each in note.shown if note.secret)
        view.to, view.gm_notes = [who.name for who in told if who], note.gm_notes
    return view


def searched(notes: Iterable[Note], typed: str) -> list[Note]:
    words = fold(typed).split()
    return [
        note
        for note in notes
        if not words or all(map(fold(f"{note.title} {note.text} {note.gm_notes}").count, words))
    ]


def find_note(scene: Scene, wanted: int | None) -> Note:
    note = scene.state.maybe(Note, wanted)
    if note is None or not visibility.readable([note], scene.seat):
        raise UnknownError(
            f"There is no note {wanted}: "
            + if_typed("notes lists their numbers.", "it was removed or taken back.")
        )
    if not visibility.may_rewrite(scene.seat, note):
        raise ForbiddenError(f"Note {note.id} is not yours: ask {scene.referee}.")
    return note


def _readers(scene: Scene, typed: str | None) -> tuple[int, ...]:
    """Those who are named, and a player's own characters with them."""
    if not typed or (heard := find_listeners(scene, typed)) is None:
        return (ALL,)
    if scene.seat.gm:
        return visibility.keepers(*heard)
    if not (writers := voices(scene.state, scene.seat)):
        raise IllegalError("You would not see it yourself: take a character first.", field="to")
    return visibility.keepers(*heard, *writers)


def _showing(scene: Scene, old: Note | None, readers: Iterable[int]) -> Json:
    """The fields of a note that just these read. Each keeps the entry that first showed it."""
    before = old.shown if old else {}
    shown = {each: before.get(each, scene.state.number + 1) for each in readers}
    return {"shown": shown, "secret": ALL not in shown}


def _tell(scene: Scene, note: Note, readers: Iterable[int], *, news: bool = True) -> None:
    """Quote it to the players of `readers`, or to all if it is not secret."""
    mark = note_view(scene.state, scene.seat, note).mark
    data = {"edition": note.edition, "note": str(note.id)}
    data |= {"picture": note.picture} if note.picture else {}
    data |= {"title": note.title} if note.title else {}
    scene.report(note=note.id)
    if not news or (note.secret and not readers):
        scene.keep_secret()
    elif note.secret:
        scene.narration.audience = tuple(readers)
    what = f"{'Card' if note.title else 'Note'} {note.id}"
    what = f"Secret {what.lower()}" if note.secret else what
    words = note_view(scene.state, scene.seat, note).words
    scene.say(
        f"{what}: {words}", "card" if note.title else "plain", about=None, public=None, **data
    )
    if scene.seat.gm and note.secret and note.shown:
        scene.tell_referee(f"It is {mark}.")
    elif note.secret and note.title and scene.seat.gm:
        scene.tell_referee("No player sees it until it is revealed.")


class AddNote(Action):
    """Write a note into the campaign. With a title it is a card, in simple Markdown.

    A card is a person, a place, a clue or a handout. The game master's stays unseen until it is
    revealed, unless they say whom it is for.
    """

    verb, group, who = "note", "Campaign", "anyone"
    caption, button = "Note", "Save"
    corrects = True
    examples = (
        "note The captain owes us a favour",
        "note The captain is a spy --secret",
        'note "He **limps**." --title "The captain" --gm-notes "He is faking it."',
    )
    reports = {"note": (int, "Its number.")}

    text_: str | None = text("The note.", NOTE_LIMIT, positional=True, rest=True, default=None)
    title: str | None = text("Makes it a card.", NAME_LIMIT, default=None)
    picture: str | None = picture("A JPEG, PNG or WebP, or none.", default=None)
    gm_notes: str | None = text(
        "A part that no player ever reads.", NOTE_LIMIT, default=None, gm=True, label="For you only"
    )
    to: str | None = listeners(
        "Who reads it: names with commas, a side, or everyone.", default=None
    )
    secret: bool | None = switch("Players do not see it.", gm=True)
    replace: int | None = number(
        "Rewrite the note of this number. What you leave out stays, and so do its readers.",
        *RECORD,
        default=None,
    )

    def _audience(self, scene: Scene, old: Note | None) -> Json:
        if self.secret and self.to:
            raise UnreadableError(
                "Give " + option("secret") + " for no player, or " + option("to") + ", not both."
            )
        if self.to:
            return _showing(scene, old, _readers(scene, self.to))
        if self.secret or (self.secret is None and scene.seat.gm and self.title and not old):
            return _showing(scene, old, ())
        if old and not (old.secret and scene.seat.gm and self.secret is False):
            return {}
        # A plain note keeps its place in the journal, where a card goes by when it was shown.
        if self.title or (old and (old.title or old.shown)):
            return _showing(scene, old, [*(old.shown if old else ()), ALL])
        return {"secret": False}

    def _check(self, scene: Scene, note: Note, old: Note | None) -> None:
        if not (note.text or note.title or note.picture):
            raise UnreadableError("The note is empty: write something.", field="text")
        if note.title.isdecimal():
            # It could be taken for another note's number, and the wrong one be revealed.
            raise UnreadableError("A title cannot be only a number: add a word.", field="title")
        if note.title and (old is None or fold(old.title) != fold(note.title)):
            others = (n for n in visibility.notes(scene.state, scene.seat) if n.id != note.id)
            if twin := next((n for n in others if fold(n.title) == fold(note.title)), None):
                raise IllegalError(
                    f"Card {twin.id} is called {twin.title} already: choose another title.",
                    field="title",
                )

    def run(self, scene: Scene) -> None:
        old = None if self.replace is None else find_note(scene, self.replace)
        given = {"text": self.text_, "title": self.title, "gm_notes": self.gm_notes}
        given["picture"] = self.picture and picture_key(self.picture)
        fields = {name: value for name, value in given.items() if value is not None}
        for name in fields if old else ():
            scene.rely_on(name, getattr(old, name))
        fields |= self._audience(scene, old)
        if old:
            note = scene.state.update(old, **fields)
        else:
            usual = {"text": "", "adventure": scene.state.play.adventure, "author": scene.seat.id}
            note = scene.state.add(Note, **usual | fields)
        self._check(scene, note, old)
        same = old and all(getattr(old, k) == getattr(note, k) for k in _FOR_PLAYERS)
        # Players do not learn that only the game master's part has changed.
        _tell(scene, note, note.shown, news=not (same and scene.seat.gm))


class Reveal(Action):
    """Show a card to everyone, or to some. It comes up on their screens, and they keep it."""

    verb, group = "reveal", "Campaign"
    caption, button = "Reveal a card", "Reveal"
    examples = ("reveal The captain --to Kaylia", "reveal The captain")
    reports = {"note": (int, "The card's number.")}

    title: str = named("Its title, or a note's number.", "card", positional=True, rest=True)
    to: str | None = listeners("Only to these: names with commas, or a side.", default=None)

    def _find(self, scene: Scene) -> Note:
        notes = scene.state.all(Note)
        titled = matches(self.title, notes, lambda note: note.title)
        exact = [note for note in titled if fold(note.title) == fold(self.title)]
        numbered = [note for note in notes if str(note.id) == self.title]
        own = {note.id for note in exact if note.author in ("", scene.seat.id)}
        # A public card may have the title of a secret one. A player's secret is never guessed at.
        secret = [note for note in exact if note.secret]
        found = numbered or (secret if secret and own >= {note.id for note in secret} else exact)
        if found[1:]:
            whose = (f"{n.id} ({'yours' if n.id in own else 'by a player'})" for n in found)
            numbers = listed([*whose], "or")
            raise UnknownError(f"Several cards have that title: give its number, {numbers}.")
        if found:
            return found[0]
        cards = [note for note in notes if note.title]
        return pick(self.title, cards, lambda note: note.title, "card", "write one first")

    def run(self, scene: Scene) -> None:
        old = self._find(scene)
        fields = _showing(scene, old, [*old.shown, *_readers(scene, self.to)])
        if not old.secret or fields["shown"] == old.shown:
            whom = "them" if old.secret else "everyone"
            raise IllegalError(f"That is shown to {whom} already: choose another.", field="to")
        note = scene.state.update(old, **fields)
        _tell(scene, note, [each for each in note.shown if each not in old.shown])


class Notes(Action):
    """List the notes and cards, or search them."""

    verb, group, who, writes = "notes", "Campaign", "anyone", False
    examples = ("notes", "notes captain")
    reports = {"notes": (list[NoteView], "Oldest first.")}

    search: str = text("Only those with these words.", positional=True, rest=True, default="")
    page: int | None = number(f"So many pages of {PAGE} from the end.", 1, RECORD[1], default=None)

    def run(self, scene: Scene) -> None:
        found = searched(visibility.notes(scene.state, scene.seat), self.search)
        page, pages = self.page or (1 if scene.brief else 0), -(-len(found) // PAGE)
        shown = found[::-1][(page - 1) * PAGE : page * PAGE][::-1] if page else found
        views = [note_view(scene.state, scene.seat, note) for note in shown]
        for view in views:
            marks = ", ".join(filter(None, [view.mark, view.picture and "with a picture"]))
            scene.say(f"{view.number}{f' ({marks})' if marks else ''}: {view.words}")
            if view.gm_notes:
                scene.say(f"For you only: {view.gm_notes}")
        if not views and self.given:
            scene.say("No note fits.")
        elif not views:
            scene.say("There are no notes: write one with " + command("note") + ".")
        elif 0 < page < pages:
            earlier = option("page") + f" {page + 1}."
            scene.say(f"Page {page} of {pages}. For earlier ones, add " + earlier)
        scene.report(notes=[view.as_json() for view in views])

"""The dialogs that edit a sheet or its gear."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body

from rollkeeper.engine.actions.fields import NAME_LIMIT, REQUIRED, text
from rollkeeper.engine.actions.game import added_by
from rollkeeper.errors import UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.sides import PARTY
from rollkeeper.model.waiting import Question
from rollkeeper.play.editing.editable import Editable, editable
from rollkeeper.referee import controls
from rollkeeper.seats import visibility
from rollkeeper.web.forms import captions
from rollkeeper.web.forms.widgets import Widget, idle_when_editing, plain_widget
from rollkeeper.web.http.access import Caller, Number, Seated
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs")
_NAME = text("", NAME_LIMIT)


def _own(caller: Caller, number: int | None) -> Combatant:
    for who in visibility.controlled(caller.moment.state, caller.seat):
        if who.id == number:
            return who
    raise UnknownError("That is no longer yours to edit: choose from the sheet again.")


def _widget(key: str, setting: Editable, record: Combatant | Item) -> Widget:
    field, value = setting.field, setting.now(record)
    if field.kind == "number" and value == 0 and field.low > 0:
        value = None
    # Drop defaults, and help that mentions them: they apply only to new records.
    needed = field.required or (value and field.kind == "choice" and not setting.clears(record))
    help = "" if "Default" in field.help else field.help
    field = replace(field, help=help, default=REQUIRED if needed else None)
    return plain_widget(key, field, captions.label(key, field), value)


@router.get("/edit/{number}")
def editor(caller: Seated, number: Number) -> JsonReply:
    state, seat = caller.moment.state, caller.seat
    item = state.maybe(Item, number)
    record: Combatant | Item
    if item is None:
        record = _own(caller, number)
        subject = {"name": record.name}
    else:
        owner = PARTY if item.owner is None and seat.gm else _own(caller, item.owner).name
        record, subject = item, {"name": owner, "item": item.name}
    return editor_of(caller, record, subject)


def editor_of(caller: Caller, record: Combatant | Item, subject: dict[str, str]) -> JsonReply:
    state = caller.moment.state
    parts = editable(record, state.game, gm=caller.seat.gm)
    if "in" in subject:
        # Combatants in a prepared encounter are unharmed, so each pool needs one field.
        parts = {k: p for k, p in parts.items() if not k.startswith("max-") and k != "temporary"}
    if isinstance(record, Combatant) and (record.role == "foe" or "in" in subject):
        parts = {k: part for k, part in parts.items() if k != "player-notes" or record.notes}
    allowed = controls.settable(caller.rehearsal, subject, parts)
    widgets = [
        plain_widget("name", _NAME, "Name", record.name),
        *(_widget(key, parts[key], record) for key in allowed),
    ]
    adding = caller.action(added_by(state.game, record))
    values = {"owner": subject["name"]} | {each.key: each.values for each in widgets}
    return part(
        "dialogs/editor",
        adding=adding.verb,
        idle=idle_when_editing(state, caller.seat, adding, values),
        name=record.name,
        subject=subject,
        widgets=widgets,
        partial=len(allowed) < len(parts),
    )


@router.post("/idle/{verb}")
def idle_fields(caller: Seated, verb: str, values: Annotated[Json, Body()]) -> JsonReply:
    """For an editor as it now stands. `verb` adds the kind of record that it edits."""
    state = caller.moment.state
    if verb not in state.game.adds:
        raise UnknownError("There is no such editor: choose from the sheet again.")
    return JsonReply({"idle": idle_when_editing(state, caller.seat, caller.action(verb), values)})


@router.get("/gear/{number}")
def gear(caller: Seated, number: Number) -> JsonReply:
    state, who = caller.moment.state, _own(caller, number)
    held = [(who.name, item) for item in state.items(who)]
    shared = [(PARTY, item) for item in state.items(None) if caller.seat.gm]
    mendable = {
        item.id
        for owner, item in held + shared
        if caller.rehearsal.allows("repair", {"owner": owner, "item": item.name})
    }
    # Only an open question keeps a thing from being removed.
    stuck = {
        item.id
        for owner, item in (held + shared if state.all(Question) else ())
        if not caller.rehearsal.allows("remove", {"name": owner, "item": item.name})
    }
    return part(
        "dialogs/gear",
        name=who.name,
        gear=held + shared,
        gm=caller.seat.gm,
        mendable=mendable,
        stuck=stuck,
        state=state,
        adding=state.game.adding(Item),
    )

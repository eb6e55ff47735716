"""The dialog in which items are handed over and used up, and a character's file."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from rollkeeper.errors import UnknownError
from rollkeeper.model.records import Combatant
from rollkeeper.model.waiting import Question
from rollkeeper.seats import seating, visibility
from rollkeeper.web.http.access import Caller, Mastering, Number, Seated
from rollkeeper.web.http.downloads import download
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}")


def _own(caller: Caller, number: int) -> Combatant:
    """A combatant that the caller controls, even a dead or retired one."""
    who = caller.moment.state.maybe(Combatant, number)
    if who is None or not visibility.controls(caller.seat, who):
        raise UnknownError("That sheet is no longer yours: choose from the table again.")
    return who


@router.get("/dialogs/things/{number}")
def things(caller: Seated, number: Number) -> JsonReply:
    state, seat, who = caller.moment.state, caller.seat, _own(caller, number)
    party = seating.party_among(state, seating.playable(state, seat))
    held = [item for item in state.items(who) if item.is_object]
    # Only an open question keeps a thing where it is.
    tried = held if state.all(Question) and not who.departed else []
    refusal = caller.rehearsal.refusal
    stuck = {item.id: refusal("consume", {"owner": who.name, "item": item.name}) for item in tried}
    return part(
        "dialogs/things",
        who=who,
        gm=seat.gm,
        held=held,
        stuck=stuck,
        pool=[] if who.departed else [item for item in state.items(None) if item.is_object],
        companions=[each.name for each in party if each.id != who.id][:8],
    )


@router.get("/character/{number}")
async def character_file(caller: Seated, number: Number) -> StreamingResponse:
    name = _own(caller, number).name
    answer = await caller.perform(caller.action("character-file")({"name": name}))
    return download([answer.document or ""], f"{name}.json")


@router.get("/dialogs/newcomer")
def newcomer(caller: Mastering) -> JsonReply:
    return part("dialogs/newcomer", game=caller.moment.state.game)

"""The dialogs that offer the journal and sheets, and recap the last session."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query

from rollkeeper.play.log.recap import recap
from rollkeeper.seats import visibility
from rollkeeper.story.sheets import party
from rollkeeper.web.http.access import Seated
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part, render

router = APIRouter(prefix="/t/{table}")


@router.get("/dialogs/story")
def story_dialog(caller: Seated) -> JsonReply:
    state, seat = caller.moment.state, caller.seat
    return part(
        "dialogs/story",
        gm=seat.gm,
        adventures=state.play.adventure,
        party=party(state, seat),
        people=[who.name for who in visibility.controlled(state, seat)],
    )


@router.get("/dialogs/recap")
def recap_dialog(
    caller: Seated,
    players: bool = False,
    earlier: Annotated[int | None, Query(ge=0, le=1000)] = None,
) -> JsonReply:
    """Tonight's play is not last time, unless there has been no other."""
    caller.count_glance()
    store, state = caller.table.store, caller.table.store.state()
    seat = visibility.ONLOOKER if players else caller.seat
    found = None if earlier is not None else recap(store, state, seat, now=datetime.now(UTC))
    found = found or recap(store, state, seat, earlier=earlier or 0)
    return part("dialogs/recap", recap=found, gm=caller.seat.gm, players=players)


@router.get("/last-time")
def last_time(caller: Seated, seen: int = 0) -> JsonReply:
    """The recap that greets a player, unless this device has shown it."""
    caller.count_glance()
    store = caller.table.store
    found = recap(store, store.state(), caller.seat, now=datetime.now(UTC))
    if found is None or not found.sections or found.first == seen:
        return JsonReply({})
    html = render("dialogs/recap", recap=found, gm=False, players=False)
    return JsonReply({"html": html, "evening": found.first})

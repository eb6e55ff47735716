"""The dialogs that offer the journal and sheets, and recap the last session."""

from datetime import UTC, datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query

from rollkeeper.model.codec import Json
from rollkeeper.play.log.awaited import awaited
from rollkeeper.play.log.recap import recap
from rollkeeper.play.log.search import read_log
from rollkeeper.seats import visibility
from rollkeeper.story.sheets import party
from rollkeeper.web.http.access import Caller, NumberOrZero, Seated
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part, render

router = APIRouter(prefix="/t/{table}")
_MOST_MISSED = 200
_PRIVATE = ("say", "reveal")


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


def _missed(caller: Caller, read: int) -> Json:
    """Where someone left off, and how much has happened since, as far as they may know."""
    store, latest = caller.table.store, caller.moment.state.number
    since = read_log(store, caller.seat, read + 1, latest, newest_first=True)
    missed = list(islice(since, _MOST_MISSED))
    last = next(read_log(store, caller.seat, 1, min(read, latest), newest_first=True), None)
    return {
        "last": last,
        "count": len(missed),
        "more": len(missed) == _MOST_MISSED,
        "private": [view.text for view in missed if view.secret and view.verb in _PRIVATE][4::-1],
    }


@router.get("/last-time")
def last_time(caller: Seated, seen: int = 0, read: NumberOrZero = 0) -> JsonReply:
    """What greets someone who comes back. `read` is the last entry of someone long away.

    The recap is left out if this device has shown it, and for the game master.
    """
    caller.count_glance()
    store, seat = caller.table.store, caller.seat
    found = None if seat.gm else recap(store, store.state(), seat, now=datetime.now(UTC))
    found = found if found and found.sections and found.first != seen else None
    missed, waiting = _missed(caller, read) if read else None, awaited(caller.moment.state, seat)
    if not (found or (missed and (missed["count"] or waiting))):
        return JsonReply({})
    html = render(
        "dialogs/welcome", recap=found, gm=False, players=False, missed=missed, waiting=waiting
    )
    return JsonReply({"html": html, "evening": found.first if found else seen})

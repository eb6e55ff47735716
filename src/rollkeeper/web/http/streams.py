"""Server-sent events: each viewer follows the table, and is sent what is new to them."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from functools import partial
from typing import Protocol

from fastapi.sse import EventSourceResponse, format_sse_event

from rollkeeper.errors import StorageError
from rollkeeper.model.codec import Json
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.http.access import Caller
from rollkeeper.web.http.refusals import TooFastError
from rollkeeper.web.table.live_table import HEARTBEAT, Moment

MOST_STREAMS = 100


class Follower(Protocol):
    behind: bool
    """The last update could not hold everything, so another is due."""

    def update(self, moment: Moment, seat: Seat) -> str:
        """The events that bring this viewer up to the moment. Empty if they see no change."""


def event(name: str, data: Json, mark: int | str | None = None) -> str:
    text, event_id = json.dumps(data, separators=(",", ":")), str(mark) if mark else None
    return format_sse_event(event=name, data_str=text, id=event_id).decode()


def _update(follower: Follower, moment: Moment, seat: Seat) -> str:
    return follower.update(moment.known_to(seat), seat)


async def _events(caller: Caller, follower: Follower) -> AsyncGenerator[str | bytes, None]:
    moments, last = caller.table.moments(caller.seat.id), None
    coming, due = asyncio.ensure_future(anext(moments, None)), time.monotonic() + HEARTBEAT
    try:
        # A storage error ends the stream. The viewer is told why on reconnecting.
        with suppress(StorageError):
            while True:
                await asyncio.wait([coming], timeout=max(0, due - time.monotonic()))
                # The heartbeat goes by this viewer's clock. Changes that they may not see would
                # otherwise put it off, which looks like a dead connection and hints at a secret.
                if not coming.done():
                    yield format_sse_event(comment="still here")
                    due = time.monotonic() + HEARTBEAT
                    continue
                if (moment := coming.result()) is None:
                    return
                # Checked each time, so that a removed seat or a replaced token hears no more.
                if (seat := moment.seating.seat_of(caller.token)) is None:
                    return
                while moment is not last or follower.behind:
                    last = moment
                    job = partial(_update, follower, moment, seat)
                    if text := await caller.table.workers.run(job):
                        yield text
                        due = time.monotonic() + HEARTBEAT
                coming = asyncio.ensure_future(anext(moments, None))
    finally:
        # Cancelling the wait for a moment closes `moments` too, as the wait has begun by now.
        if not coming.cancel():
            await moments.aclose()


async def _first(events: AsyncGenerator[str | bytes, None]) -> AsyncIterator[str | bytes]:
    async with aclosing(events):
        first = await anext(events, b"")
    yield first


def follow(caller: Caller, follower: Follower, *, once: bool = False) -> EventSourceResponse:
    """With `once` the response ends after one event, to get through a buffering proxy."""
    caller.count_glance()
    if caller.table.viewers[caller.seat.id] >= MOST_STREAMS:
        raise TooFastError(f"A seat may follow its table {MOST_STREAMS} times at once: close some.")
    # A generator route would be slower: FastAPI gives each two more tasks and queues.
    events = _events(caller, follower)
    return EventSourceResponse(
        _first(events) if once else events, headers={"X-Accel-Buffering": "no"}
    )

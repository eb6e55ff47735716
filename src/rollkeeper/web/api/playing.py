"""The JSON API for playing: act, read and follow."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from rollkeeper.model.codec import Json
from rollkeeper.play.sheets.sheets import overview
from rollkeeper.referee import completion
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.offers import offers
from rollkeeper.seats import seating
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage import backup
from rollkeeper.storage.folder import file_stem
from rollkeeper.web.http.access import Mastering, Seated
from rollkeeper.web.http.downloads import download
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.http.retries import RequestId
from rollkeeper.web.http.streams import event, follow
from rollkeeper.web.table.live_table import LiveTable, Moment

PREFIX = "/api/v1/tables/{table}"
_BATCH = 200
_TITLE_ROOM = 29
"""File names are truncated, so this leaves room for the date."""
router = APIRouter(prefix=PREFIX)
OfferKey = Annotated[
    str | None,
    Query(max_length=200, description="A key from `next`. Refused once it is no longer on offer."),
]


class CommandLine(BaseModel):
    line: str = Field(description="A command, without the program's name.", examples=["roll 2d6"])


def state_view(moment: Moment, seat: Seat) -> Json:
    own = [p for p in moment.seating.players if p.id == seat.id]
    plays = [name for p in own for name in seating.player_view(moment.state, seat, p)["plays"]]
    return {
        **overview(moment.state, seat).as_json(),
        "next": [offer.as_json() for offer in offers(moment.state, seat)],
        "seat": {"id": seat.id, "name": seat.name, "gm": seat.gm, "plays": plays},
    }


@dataclass
class _LogFollower:
    table: LiveTable
    after: int
    behind: bool = False
    shown: Json | None = None

    def update(self, moment: Moment, seat: Seat) -> str:
        fresh = list(islice(self.table.since(moment, self.after), _BATCH))
        self.after = fresh[-1].entry.number if fresh else self.after
        self.behind = self.after < moment.state.number
        views = filter(None, (entry_view(seat, standing) for standing in fresh))
        events = [event("entry", view.as_json(), view.entry) for view in views]
        if not self.behind and (view := state_view(moment, seat)) != self.shown:
            self.shown = view
            events.append(event("state", view))
        return "".join(events)


@router.post("/line")
async def run_line(
    caller: Seated, body: CommandLine, request: RequestId = None, offer: OfferKey = None
) -> Response:
    """Run one command. It answers as `--json` does."""
    action = read_line(body.line, state=caller.moment.state, seat=caller.seat)
    return await caller.reply(action, request=request, offer=offer)


@router.post("/actions/{verb}")
async def run_action(
    caller: Seated,
    verb: str,
    given: Annotated[Json | None, Body()] = None,
    request: RequestId = None,
    offer: OfferKey = None,
) -> Response:
    return await caller.reply(caller.action(verb)(given or {}), request=request, offer=offer)


@router.get("/log")
async def read_log(caller: Seated, request: Request) -> Response:
    """The log as far as this token may see it, oldest first. It answers as `log` does."""
    return await caller.reply(caller.action("log")(dict(request.query_params)))


@router.get("/state")
def read_state(caller: Seated) -> JsonReply:
    """The table at a glance as `show` gives it, with this token's `seat` and what is `next`."""
    return JsonReply(state_view(caller.moment, caller.seat))


@router.get("/stream", response_class=StreamingResponse)
async def follow_table(
    caller: Seated, after: Annotated[int | None, Header(alias="Last-Event-ID", ge=0)] = None
) -> StreamingResponse:
    """Server-sent events: an `entry` for each new entry of the log, and the `state` as it changes.

    An entry's id is its number. With Last-Event-ID, the entries since that one come first.
    """
    latest = caller.moment.state.number
    return follow(
        caller, _LogFollower(caller.table, latest if after is None else min(after, latest))
    )


@router.get("/complete")
def complete_line(caller: Seated, line: Annotated[str, Query(max_length=2000)] = "") -> JsonReply:
    """The `lines` that a half-typed command could become with one more word."""
    return JsonReply({"lines": completion.complete_line(caller.moment.state, caller.seat, line)})


@router.get("/export", response_class=StreamingResponse)
def export_campaign(caller: Mastering) -> StreamingResponse:
    """The whole campaign, secrets included, as `export` writes it. For the game master."""
    chunks = backup.export_chunks(caller.table.store)
    title = file_stem(caller.moment.state.play.title)[:_TITLE_ROOM]
    return download(chunks, f"{title} {datetime.now().astimezone():%Y-%m-%d}.json")

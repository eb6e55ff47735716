"""Route dependencies that turn a request's token into a seat."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import RECORD
from rollkeeper.engine.scene.answer import Answer, as_json_text, for_reading
from rollkeeper.errors import ForbiddenError, StorageError
from rollkeeper.model.codec import Json
from rollkeeper.play.log.search import Log
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.referee.stale_names import brought_up_to_date
from rollkeeper.seats.seating import Retirement, Seating, same_token
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store
from rollkeeper.web.http.downloads import streamed_log
from rollkeeper.web.http.refusals import StrangerError
from rollkeeper.web.lobby.open_campaigns import OpenCampaigns
from rollkeeper.web.table.live_table import LiveTable, Moment

_NO_SEAT = "This link or token opens no table here: ask the game master for a new link."
_RETIRED: dict[Retirement, str] = {
    "removed": "You were removed from this table: ask the game master for a new link.",
    "moved": "Your seat has moved to another phone: if that was not you, tell the game master.",
    "not them": "You were not given that seat: open the invitation again, and choose a new name.",
    "seat link": "This seat link has been replaced: ask the game master for your new one.",
    "invitation": "This invitation has been replaced: ask the game master for the new one.",
    "own link": "This game master's link has been replaced: open the campaign from the first page.",
}
_REMOVED = "This campaign was removed: reload once the game master has put it back."
_REPLACED = "This campaign's file has gone or been replaced: ask the game master for a new link."
_FURTHEST_SEEN = 200
T = TypeVar("T")
_bearer = HTTPBearer(auto_error=False)


async def _served(request: Request) -> OpenCampaigns:
    served: OpenCampaigns = request.app.state.served
    return served


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    return given.credentials if given else ""


Served = Annotated[OpenCampaigns, Depends(_served)]
Token = Annotated[str, Depends(_token)]
TableId = Annotated[str, Path(description="The last part of the table's `api` URL.")]
Number = Annotated[int, Path(ge=RECORD[0], le=RECORD[1])]
NumberOrZero = Annotated[int, Query(ge=0, le=RECORD[1])]
Words = Annotated[str, Query(max_length=300)]


@dataclass(frozen=True)
class Caller:
    served: OpenCampaigns
    table: LiveTable
    moment: Moment
    seat: Seat
    token: str

    def action(self, verb: str) -> type[Action]:
        return action_for(verb, self.table.store.game)

    def up_to_date(self, kind: type[Action], given: Json, seen: int | None) -> Json:
        """Arguments whose names were chosen when `seen` was the latest entry."""
        state = self.moment.state
        if not given or seen is None or seen >= state.number:
            return given
        since = self.table.since(self.moment, max(seen, state.number - _FURTHEST_SEEN))
        return brought_up_to_date(kind, given, state, self.seat, (each.entry for each in since))

    @property
    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.table.store, self.moment.state, self.seat)

    def count_glance(self) -> None:
        """Reading has a rate limit of its own, so that it never uses up a seat's actions."""
        self.table.glances.admit(self.seat.id)

    async def change_seats(self, change: Callable[[Store], T]) -> T:
        self.table.actions.admit(self.seat.id)
        done = await asyncio.to_thread(change, self.table.store)
        self.table.poke()
        return done

    async def _run(
        self, finish: Callable[[Answer], T], action: Action, brief: bool, **terms: Any
    ) -> T:
        table = self.table
        uploads: dict[str, str] = {image: image for image in table.uploads.get(self.seat.id, ())}
        action = action.with_pictures(lambda key: uploads.get(key, key))
        (table.actions if action.saves else table.glances).admit(self.seat.id)

        def finish_and_look(answer: Answer) -> T:
            # In the action's own thread, since each switch of threads delays the viewers.
            with suppress(StorageError):
                table.look()
            return finish(answer)

        done = await self.served.runner.perform(
            finish_and_look if action.saves else finish,
            table.store, action, self.seat, brief=brief, **terms,
        )  # fmt: skip
        table.tell()
        return done

    async def perform(self, action: Action, **terms: Any) -> Answer:
        """Run an action for a page to show."""
        return await self._run(for_reading, action, True, **terms)

    async def reply(
        self, action: Action, *, request: str | None = None, offer: str | None = None
    ) -> Response:
        """Run an action and answer in the API's JSON."""
        store, latest = self.table.store, self.moment.state.number
        if isinstance(action, Log) and action.is_long(latest, store.game):
            self.count_glance()
            return streamed_log(action, store, self.seat, latest)
        body = await self._run(as_json_text, action, False, request=request, offer=offer)
        return Response(body, media_type="application/json")


def _stranger(seats: Seating, token: str) -> StrangerError:
    why = seats.why_retired(token)
    return StrangerError(_RETIRED[why] if why else _NO_SEAT)


async def _look(served: OpenCampaigns, table_id: str, token: str) -> tuple[LiveTable, Moment]:
    if found := await asyncio.to_thread(served.look, table_id):
        return found
    # Only holders of a link are told why. Others must not learn that the table existed.
    seats, removed = served.former.get(table_id, (Seating(), False))
    if not seats.has_given(token) or seats.why_retired(token):
        raise _stranger(seats, token)
    raise StrangerError(_REMOVED if removed else _REPLACED)


async def _seated(served: Served, table: TableId, token: Token) -> Caller:
    found, moment = await _look(served, table, token)
    if (seat := moment.seating.seat_of(token)) is None:
        raise _stranger(moment.seating, token)
    return Caller(served, found, moment.known_to(seat), seat, token)


Seated = Annotated[Caller, Depends(_seated)]


async def _mastering(caller: Seated) -> Caller:
    if not caller.seat.gm:
        raise ForbiddenError("That is not for players: ask the game master.")
    return caller


async def _invited(served: Served, table: TableId, token: Token) -> LiveTable:
    found, moment = await _look(served, table, token)
    if not same_token(token, moment.seating.join_token):
        raise _stranger(moment.seating, token)
    found.actions.admit("newcomers")
    return found


async def _hosting(served: Served, token: Token) -> OpenCampaigns:
    if not same_token(token, served.token):
        raise StrangerError(
            "This page is for whoever started the server: open the link that it printed."
        )
    return served


Mastering = Annotated[Caller, Depends(_mastering)]
Invited = Annotated[LiveTable, Depends(_invited)]
Hosting = Annotated[OpenCampaigns, Depends(_hosting)]

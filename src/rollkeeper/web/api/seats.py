"""The JSON API for joining a table, and for managing its seats."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from rollkeeper.engine.actions.fields import NAME_LIMIT, text
from rollkeeper.seats import claims, seating
from rollkeeper.seats.seating import Player
from rollkeeper.web.api.playing import PREFIX
from rollkeeper.web.http.access import Caller, Invited, Mastering, Seated
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.table.live_table import Moment

router = APIRouter(prefix=PREFIX)
SeatId = Annotated[str, Path(description="A seat's `id`.")]


class Named(BaseModel):
    name: str


class Joining(Named):
    returning: bool = Field(False, description="It is the player of that name, on a new device.")


class Claim(Named):
    instead: str | None = Field(None, description="One of the seat's own, to swap for them.")


class Assignment(BaseModel):
    plays: list[str] = Field(max_length=200, description="The names of all whom the seat plays.")


def _seats(caller: Caller, moment: Moment) -> JsonReply:
    views = [seating.player_view(moment.state, caller.seat, p) for p in moment.seating.players]
    return JsonReply({"seats": views})


@router.post("/seats")
async def take_seat(table: Invited, body: Joining) -> JsonReply:
    """Join under a player's `name`, with the token that ends the `join_url`.

    It answers with the new seat's `id`, and the `token` to use from then on. A name that is
    taken is refused. With `returning`, the token opens that seat once the game master agrees.
    """
    name = text("", NAME_LIMIT).read("name", body.name)
    player = Player(secrets.token_hex(6), name, seating.new_token())
    await asyncio.to_thread(
        seating.sit_again if body.returning else seating.sit, table.store, player
    )
    table.poke()
    return JsonReply({"id": player.id, "token": player.token})


@router.post("/claim")
async def claim_character(caller: Seated, body: Claim) -> JsonReply:
    """Play the character of this `name`. If `granted` is false, the game master has been asked."""
    who, granted = await caller.change_seats(
        lambda store: claims.claim(store, caller.seat, body.name, body.instead)
    )
    return JsonReply({"name": who.name, "granted": granted})


@router.get("/seats")
def list_seats(caller: Seated) -> JsonReply:
    """The `seats`: each one's `id`, `name`, whom it `plays`, `wants` and was `declined`."""
    return _seats(caller, caller.moment)


@router.put("/seats/{seat}")
async def assign_seat(caller: Mastering, seat: SeatId, body: Assignment) -> JsonReply:
    """Say whom a seat plays, taking them from any other seat. For the game master."""
    state = caller.moment.state
    plays = [seating.find_playable(state, caller.seat, name).id for name in body.plays]
    await caller.change_seats(lambda store: seating.assign(store, seat, plays))
    return _seats(caller, await asyncio.to_thread(caller.table.look))


@router.delete("/seats/{seat}")
async def remove_seat(caller: Mastering, seat: SeatId) -> JsonReply:
    """Remove a seat, whose token then opens nothing. For the game master."""
    await caller.change_seats(lambda store: seating.remove(store, seat))
    return _seats(caller, await asyncio.to_thread(caller.table.look))


@router.post("/join-link")
async def replace_join_link(caller: Mastering) -> JsonReply:
    """Make a new `join_url`. The old one stops working, and those seated stay."""
    await caller.change_seats(seating.replace_join_token)
    links = await asyncio.to_thread(caller.served.links, caller.table)
    return JsonReply({"join_url": links["join_url"]})


@router.post("/gm-link")
async def replace_gm_link(caller: Mastering) -> JsonReply:
    """Make a new `gm_token` and `gm_url`. The old ones stop working at once."""
    await caller.change_seats(seating.replace_gm_token)
    links = await asyncio.to_thread(caller.served.links, caller.table)
    return JsonReply({key: links[key] for key in ("gm_token", "gm_url")})

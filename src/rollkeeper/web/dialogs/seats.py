"""The dialogs about seats and their links, and the routes that only those use."""

from collections.abc import Callable
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Body, Request
from pydantic import BaseModel, Field

from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.seats import claims, seating
from rollkeeper.seats.claims import Reply
from rollkeeper.seats.seating import Player
from rollkeeper.storage.store import Store
from rollkeeper.web.http.access import Caller, Mastering, Seated
from rollkeeper.web.http.address import is_own_computer, public_origin
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part
from rollkeeper.web.table.board import newcomers
from rollkeeper.web.table.roster import seat_choices

router = APIRouter(prefix="/t/{table}")


class Opening(BaseModel):
    """What is left out stays as it is."""

    lan: bool | None = None
    public: str | None = Field(None, max_length=300)


def _is_hosting(request: Request) -> bool:
    """A tunnel connects from this computer too, but under its own name."""
    hosts = request.headers["host"], request.client.host if request.client else ""
    return all(map(is_own_computer, hosts))


def _code(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, border=3, light="#fff")


def _player(caller: Caller, player_id: str) -> Player | None:
    return next((each for each in caller.moment.seating.players if each.id == player_id), None)


@router.get("/dialogs/seats")
def seats(caller: Mastering, request: Request) -> JsonReply:
    state, seat, address = caller.moment.state, caller.seat, caller.served.address
    links, playable = caller.served.join_urls(caller.moment.seating), seating.playable(state, seat)
    return part(
        "dialogs/seats",
        links=links,
        address=address,
        reachable=bool(address.for_players()),
        hosting=_is_hosting(request),
        code=_code(links[0]),
        players=[
            seating.player_view(state, seat, each) | {"linked": bool(each.token)}
            for each in caller.moment.seating.players
            if not each.returning
        ],
        playable=[who.name for who in playable],
        holders={c.name: p.name for c in playable if (p := caller.moment.seating.player_of(c.id))},
    )


@router.get("/dialogs/seats/{seat}/link")
def players_link(caller: Mastering, seat: str, request: Request) -> JsonReply:
    if (player := _player(caller, seat)) is None or not player.token:
        return seats(caller, request)
    link = f"{caller.served.origins()[0]}/t/{caller.table.id}/play#{player.token}"
    code = _code(link) if (reachable := bool(caller.served.address.for_players())) else ""
    return part(
        "dialogs/seat_link", player=player, link=link, code=code, gm=True, reachable=reachable
    )


@router.get("/dialogs/seats/{seat}/remove")
def removing(caller: Mastering, seat: str, request: Request) -> JsonReply:
    if (player := _player(caller, seat)) is None:
        return seats(caller, request)
    return part("dialogs/seat_removing", player=player)


@router.get("/dialogs/link")
def own_link(caller: Seated, request: Request) -> JsonReply:
    address, gm = caller.served.address, caller.seat.gm
    origin = address.to_share(request.headers["host"])
    link = f"{origin or address.local}/t/{caller.table.id}/{'gm' if gm else 'play'}#{caller.token}"
    return part("dialogs/seat_link", player=None, link=link, code="", gm=gm, reachable=bool(origin))


@router.put("/network")
async def open_to(caller: Mastering, request: Request, wanted: Opening) -> JsonReply:
    if not _is_hosting(request):
        raise ForbiddenError("That can be changed only on the computer that runs Rollkeeper.")
    address = caller.served.address
    public = address.public if wanted.public is None else wanted.public.strip()
    if wanted.public and public:
        public = public_origin(public)
        if is_own_computer(urlsplit(public).netloc):
            raise IllegalError("That is this computer: paste the address that the tunnel gave.")
    lan = address.lan if wanted.lan is None else wanted.lan
    await request.app.state.open_to(lan=lan, public=public, asker=request.client)
    return JsonReply({})


@router.get("/dialogs/characters")
def characters(caller: Seated) -> JsonReply:
    found = seat_choices(caller.moment, caller.seat)
    game = caller.moment.state.game
    return part("dialogs/characters", choices=found, referee=game.referee, first=newcomers(game)[0])


async def _change(caller: Caller, change: Callable[[Store], object]) -> JsonReply:
    await caller.change_seats(change)
    return JsonReply({})


@router.post("/requests/{key}")
async def answer_request(
    caller: Mastering, key: str, reply: Annotated[Reply, Body(embed=True)]
) -> JsonReply:
    return await _change(caller, lambda store: claims.settle(store, key, reply))


@router.delete("/request")
async def withdraw_request(caller: Seated) -> JsonReply:
    return await _change(caller, lambda store: seating.give_up(store, caller.seat.id))


@router.post("/seats/{seat}/link")
async def replace_link(caller: Mastering, seat: str) -> JsonReply:
    return await _change(caller, lambda store: seating.replace_seat_token(store, seat))


@router.delete("/seats/{seat}/and-invitation")
async def remove_with_invitation(caller: Mastering, seat: str) -> JsonReply:
    def both(store: Store) -> None:
        with store.transaction(write=True):
            seating.remove(store, seat)
            seating.replace_join_token(store)

    return await _change(caller, both)

"""The first page, where whoever started the server picks, makes, restores or removes a campaign."""

import asyncio
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, BinaryIO, cast

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from rollkeeper.engine.actions.catalog import action_for, playable_games
from rollkeeper.engine.actions.fields import NAME_LIMIT, text
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.errors import RollkeeperError, StorageError, UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.installed_games import game_named
from rollkeeper.referee.referee import Referee
from rollkeeper.seats import seating
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage import backup
from rollkeeper.storage.database import NewerError
from rollkeeper.storage.dated_backups import backups_of
from rollkeeper.storage.store import Store
from rollkeeper.web.http.access import Hosting, Words
from rollkeeper.web.http.guard import UPLOADS
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.http.uploads import receive
from rollkeeper.web.lobby.backups import described
from rollkeeper.web.lobby.open_campaigns import OpenCampaigns, gm_path
from rollkeeper.web.rendering import page, part
from rollkeeper.web.table.live_table import LiveTable

router = APIRouter()
_LARGEST_EXPORT = 1000  # MB


class Wanted(BaseModel):
    game: str
    title: str | None = None
    """None asks for a sample."""
    no_game_master: bool = False
    sample: str | None = None
    """Its title. Default: the game's first."""


def _way_in(table: LiveTable) -> JsonReply:
    return JsonReply({"link": gm_path(table.look().seating)})


def _card(table: LiveTable) -> Json:
    moment = table.look()
    play, cast = moment.state.play, seating.playable(moment.state, GAME_MASTER)
    return {
        "id": table.id,
        "restored": backup.restored_at(table.store),
        "game": moment.state.game,
        "title": play.title,
        "names": [who.name for who in seating.party_among(moment.state, cast) if not who.hidden],
        "file": table.store.path.name,
        "played": moment.recent[-1].entry.time if moment.recent else "",
        "link": gm_path(moment.seating),
        "backup_trouble": moment.backup_trouble,
    }


def _removed_card(aside: Path) -> Json:
    title, actions = "", None
    with suppress(RollkeeperError), closing(Store(aside)) as store:
        title, actions = store.state().play.title, store.latest()
    return {"file": aside.name, "title": title or aside.name, "actions": actions}


def _unopened_card(path: Path, trouble: StorageError) -> Json:
    offered = not isinstance(trouble, NewerError) and backups_of(path)
    return {"file": path.name, "trouble": str(trouble), "backups": bool(offered)}


@router.get("/")
async def first_page() -> HTMLResponse:
    return page("lobby")


@router.get("/lobby")
def campaigns(served: Hosting) -> JsonReply:
    served.scan()
    cards, troubles = [], {path: trouble for path, (trouble, _) in served.unopened.items()}
    for table in served.tables.values():
        try:
            cards.append(_card(table))
        except StorageError as trouble:
            troubles[table.store.path] = trouble
    removed = served.removed()
    return part(
        "campaigns",
        cards=sorted(cards, key=lambda card: card["played"] or "~", reverse=True),
        unopened=[_unopened_card(*each) for each in troubles.items()],
        games=playable_games(),
        samples=[
            (game, sample, served.sample_of(game, sample.title) is not None)
            for game in playable_games()
            for sample in game.part(Controls).samples
        ],
        removed=[_removed_card(aside) for aside in removed],
        gone=[f.name for f in served.backed_up() if not (f.exists() or f in removed.values())],
        link=f"{served.address.local}/#{served.token}",
        folder=served.folder,
        reachable=bool(served.address.for_players()),
    )


@router.post("/lobby")
def make(served: Hosting, wanted: Wanted) -> JsonReply:
    if wanted.title is None:
        made = served.sample_of(game_named(wanted.game), wanted.sample)
        return _way_in(made or served.sample(wanted.game, wanted.sample))
    title = text("", NAME_LIMIT).read("title", wanted.title)
    return _way_in(served.create(title, wanted.game, no_game_master=wanted.no_game_master))


def _table(served: OpenCampaigns, table_id: str) -> LiveTable:
    if (found := served.look(table_id)) is None:
        raise UnknownError("That campaign is not in the folder any more.")
    return found[0]


@router.put("/lobby/campaigns/{table}")
def retitle(served: Hosting, table: str, title: Annotated[str, Body(embed=True)]) -> JsonReply:
    Referee(_table(served, table).store).perform(action_for("title")({"title": title}))
    return campaigns(served)


@router.delete("/lobby/campaigns/{table}")
def remove(served: Hosting, table: str) -> JsonReply:
    served.remove(_table(served, table))
    return campaigns(served)


@router.post("/lobby/put-back")
def put_back(served: Hosting, file: Annotated[str, Body(embed=True)]) -> JsonReply:
    served.put_back(file)
    return campaigns(served)


@router.get("/lobby/backups")
def list_backups(served: Hosting, file: Words) -> JsonReply:
    path = served.file_named(file)
    backups = [described(each) for each in backups_of(path)]
    present = next((each for each in backups if each["actions"]), {"title": file, "table": ""})
    shown = {"title": present["title"], "table": present["table"], "actions": None}
    for table in served.tables.values():
        if table.store.path == path:
            with suppress(StorageError):
                state = table.look().state
                shown = {"title": state.play.title, "table": table.id, "actions": state.number}
    return part("backups", file=file, there=path.exists(), backups=backups, **shown)


@router.post("/lobby/backups")
def go_back(
    served: Hosting, file: Annotated[str, Body()], name: Annotated[str, Body()]
) -> JsonReply:
    served.go_back(file, name)
    return campaigns(served)


@router.post("/lobby/link")
def replace_link(served: Hosting) -> JsonReply:
    served.key.replace()
    return JsonReply({"link": f"/#{served.token}"})


def _restored(served: OpenCampaigns, export: BinaryIO, name: str) -> JsonReply:
    export.seek(0)
    return _way_in(served.restore(export, name))


@router.post(f"/lobby{UPLOADS}")
async def restore(served: Hosting, request: Request, name: Words = "") -> JsonReply:
    with tempfile.TemporaryFile() as file:
        export = cast(BinaryIO, file)
        await receive(request, export, _LARGEST_EXPORT)
        return await asyncio.to_thread(_restored, served, export, name)

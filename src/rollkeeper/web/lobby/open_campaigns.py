"""All the campaigns of one server. Requests give a table's id or a title, never a path."""

import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from rollkeeper.campaign import Campaign
from rollkeeper.engine.actions.game_controls import Controls, Sample
from rollkeeper.errors import StorageError, UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import game_named
from rollkeeper.referee.runner import ActionRunner
from rollkeeper.seats import seating
from rollkeeper.seats.seating import Seating, follow_move
from rollkeeper.storage import backup
from rollkeeper.storage.database import FileStamp, NewerError, ReplacedError, stamp
from rollkeeper.storage.dated_backups import Keeper, backed_up_in, backups_of
from rollkeeper.storage.folder import (
    SUFFIX,
    campaigns_in,
    free_path,
    put_back,
    removed_from,
    set_aside,
)
from rollkeeper.storage.store import Store
from rollkeeper.web.http.address import Address
from rollkeeper.web.http.rate_limiter import RateLimiter
from rollkeeper.web.lobby.backups import go_back
from rollkeeper.web.lobby.key import LobbyKey
from rollkeeper.web.table.live_table import LiveTable, Moment


def gm_path(seats: Seating) -> str:
    """The token follows the #, so the browser keeps it out of requests and logs."""
    return f"/t/{seats.table}/gm#{seats.gm_token}"


def _sample(game: GameInfo, title: str | None) -> Sample:
    """The game's sample of this title, or with no title its first."""
    for sample in game.part(Controls).samples:
        if title in (None, sample.title):
            return sample
    which = "sample" if title is None else "such sample"
    raise UnknownError(f"{game.title} has no {which}: start a campaign of it.")


class OpenCampaigns:
    def __init__(self, place: Path, address: Address, key_file: Path | None = None) -> None:
        """`place` is a folder of campaigns, or the one campaign to serve."""
        self.whole_folder = os.path.isdir(place)  # noqa: PTH112 (Path's raises on a long name)
        self.folder = place if self.whole_folder else place.parent
        self.address = address
        self.key = LobbyKey(place, key_file)
        self.runner, self.limiter = ActionRunner(), RateLimiter()
        self.tables: dict[str, LiveTable] = {}
        self.unopened: dict[Path, tuple[StorageError, FileStamp | None]] = {}
        """Why each file that is not served cannot be, and its stamp at the time."""
        self.paths: dict[str, Path] = {}
        """The file of every table ever served, in case it disappears and comes back."""
        self.former: dict[str, tuple[Seating, bool]] = {}
        """The seats of tables that are not served, each with whether it was removed."""
        self._lock = threading.RLock()
        self.keeper = Keeper(lambda: [table.store.path for table in self.tables.values()])
        try:
            if self.whole_folder:
                self.scan()
            else:
                self._open(place)
        except StorageError as trouble:
            self.keeper.close()
            if isinstance(trouble, NewerError) or not backups_of(place):
                raise
            raise StorageError(f"{trouble} To restore a backup, serve its folder.") from trouble
        for aside in self.removed():
            with suppress(StorageError), closing(Store(aside)) as store:
                seats = seating.read(store)
                self.former[seats.table] = seats, True

    @property
    def token(self) -> str:
        return self.key.token

    @property
    def troubles(self) -> list[str]:
        return [str(trouble) for trouble, _ in self.unopened.values()]

    def scan(self) -> None:
        """Close the files that have gone or been replaced, and open new ones."""
        with self._lock:
            for table in self.tables.values():
                self._check(table)
            known, unopened = {table.store.path for table in self.tables.values()}, {}
            for path in self._files():
                before = stamp(path)
                try:
                    if path not in known:
                        self._open(path)
                except StorageError as trouble:
                    unopened[path] = trouble, before
            self.unopened = unopened

    def _files(self) -> list[Path]:
        if self.whole_folder:
            return campaigns_in(self.folder)
        return [path for path in sorted(set(self.paths.values())) if path.is_file()]

    def _check(self, table: LiveTable) -> None:
        # An unreadable file may only be half copied, so keep it for the next scan.
        with suppress(StorageError):
            try:
                table.look()
            except ReplacedError:
                self._drop(table)

    def _drop(self, table: LiveTable, *, removed: bool = False) -> None:
        """Stop serving a table. Closing its store ends its streams, and viewers reconnect."""
        self.former[table.id] = table.seats, removed
        self.tables = {key: each for key, each in self.tables.items() if each is not table}
        table.store.close()

    def look(self, table_id: str) -> tuple[LiveTable, Moment] | None:
        """A table and its current state, or None if no file holds it."""
        with suppress(ReplacedError):
            if table := self.tables.get(table_id):
                return table, table.look()
        # A file that could not be opened may have been mended, and be this table's.
        if table_id in self.paths or any(stamp(f) != was for f, (_, was) in self.unopened.items()):
            self.scan()
        table = self.tables.get(table_id)
        return (table, table.look()) if table else None

    def remove(self, table: LiveTable) -> None:
        with self.keeper.lock, self._lock:
            self._check(table)
            # Closed first, because Windows moves no open file. If it stays, a scan finds it again.
            self._drop(table, removed=True)
            set_aside(table.store.path)

    def removed(self) -> dict[Path, Path]:
        found, served = removed_from(self.folder), self.paths.values()
        return {aside: path for aside, path in found.items() if self.whole_folder or path in served}

    def put_back(self, name: str) -> None:
        with self._lock:
            for aside, path in self.removed().items():
                if aside.name == name:
                    with closing(Store(back := put_back(aside, path))) as store:
                        follow_move(store, path.name, self.tables)
                    self._open(back)
                    return
        raise UnknownError("That campaign is not among the removed ones any more.")

    def backed_up(self) -> list[Path]:
        served = self.paths.values()
        return [path for path in backed_up_in(self.folder) if self.whole_folder or path in served]

    def file_named(self, name: str) -> Path:
        for path in (*self._files(), *self.backed_up()):
            if path.name == name:
                return path
        raise UnknownError("That campaign is not in the folder any more.")

    def go_back(self, file: str, name: str) -> None:
        """Put one of a campaign's dated backups in its place."""
        path = self.file_named(file)

        def stop_serving(table_id: str) -> Seating | None:
            for table in self.tables.values():
                if table.store.path == path:
                    self._check(table)
                    self._drop(table)
            # Of a table that was not served in this run, the backups know best.
            return self.former[table_id][0] if self.paths.get(table_id) == path else None

        with self.keeper.lock, self._lock:
            others = {key for key, table in self.tables.items() if table.store.path != path}
            go_back(path, name, stop_serving, others)
            self.keeper.troubles.pop(path, None)
            self._open(path)

    def _open(self, path: Path) -> LiveTable:
        store = Store(path)
        try:
            table = LiveTable(store, self.keeper.troubles)
            table.look()
        except BaseException:
            store.close()
            raise
        # A new dictionary, so that a request can read the old one without the lock.
        self.tables = {**self.tables, table.id: table}
        self.paths = {**self.paths, table.id: path}
        return table

    def _add(self, title: str, make: Callable[[Path], None]) -> LiveTable:
        with self._lock:
            path = free_path(self.folder, title)
            # The name may be free because a file that is still being served was deleted.
            for table in self.tables.values():
                if table.store.path == path:
                    self._drop(table)
            make(path)
            return self._open(path)

    def create(self, title: str, game: str, *, no_game_master: bool = False) -> LiveTable:
        make = partial(Campaign.create, game=game, title=title, no_game_master=no_game_master)
        return self._add(title, lambda path: make(path).close())

    def sample_of(self, game: GameInfo, title: str | None = None) -> LiveTable | None:
        """That sample, if it exists. A retitled one counts as someone's own campaign."""
        wanted = game.id, _sample(game, title).title
        for table in self.tables.values():
            with suppress(StorageError):
                play = table.look().state.play
                if (play.game, play.title) == wanted:
                    return table
        return None

    def sample(self, typed: str, title: str | None = None) -> LiveTable:
        sample = _sample(game := game_named(typed), title)
        title, script = sample.title, sample.script

        def make(path: Path) -> None:
            with Campaign.create(path, game.id, title=title) as campaign:
                for line in script.read_text("utf-8").splitlines():
                    campaign.play(line)

        return self._add(title, make)

    def restore(self, export: BinaryIO, name: str) -> LiveTable:
        title = name.removesuffix(".json").removesuffix(SUFFIX)
        return self._add(title, lambda path: backup.restore(export, path))

    def links(self, table: LiveTable) -> Json:
        seats, local = seating.read(table.store), self.address.local
        return {
            "api": f"{local}/api/v1/tables/{table.id}",
            "gm_token": seats.gm_token,
            "gm_url": local + gm_path(seats),
            "join_url": self.join_urls(seats)[0],
        }

    def origins(self) -> list[str]:
        """What a player's link may start with, the likeliest first."""
        return self.address.for_players() or [self.address.local]

    def join_urls(self, seats: Seating) -> list[str]:
        return [f"{origin}/t/{seats.table}/join#{seats.join_token}" for origin in self.origins()]

    def close(self) -> None:
        self.runner.close()
        self.keeper.close()
        for table in self.tables.values():
            table.store.close()

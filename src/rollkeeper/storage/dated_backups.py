"""The backups that a served campaign gets by itself, in a folder beside its file."""

import logging
import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from rollkeeper.errors import StorageError
from rollkeeper.model.codec import Json
from rollkeeper.storage import database
from rollkeeper.storage.files import drafted
from rollkeeper.storage.folder import SUFFIX, set_aside, unused
from rollkeeper.storage.store import SEATING

LOOK_EVERY = 60.0
"""Seconds."""
_APART = timedelta(minutes=15)
_PERIODS, _OF_EACH = ("%Y%j%H%M%S", "%Y%j", "%G%V", "%Y%m"), 3
"""The last backup of each of the latest few seconds, days, weeks and months of play is kept."""
_SPARE = 20 * 10**6
"""Bytes to leave free, so that a backup is never why an action cannot be saved."""
_FOLDER, _TIME = ".backups", "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([0-9-]{17})Z-([0-9a-f]{10})\.backup")
_log = logging.getLogger(__name__)


class Backup(NamedTuple):
    time: datetime
    table: str
    """Tells apart campaigns that have had the same file name."""
    path: Path


def backups_of(path: Path) -> list[Backup]:
    """Newest first. A file under any other name is not ours."""
    found = []
    with suppress(OSError):
        for each in Path(f"{path}{_FOLDER}").iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(each.name):
                    time = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(time, name[2], each))
    return sorted(found, reverse=True)


def backed_up_in(folder: Path) -> list[Path]:
    """The campaigns that have backups, whether or not their own files are still there."""
    with suppress(OSError):
        paths = (each.with_suffix("") for each in folder.glob(f"[!.]*{SUFFIX}{_FOLDER}"))
        return sorted(filter(backups_of, paths))
    return []


def _surplus(backups: list[Backup]) -> set[Backup]:
    """Only periods with play count, so neither a long evening nor a long break empties the rest."""
    surplus = set(backups)
    for period in _PERIODS:
        last = {each.time.astimezone().strftime(period): each for each in sorted(backups)}
        surplus -= set(sorted(last.values())[-_OF_EACH:])
    return surplus


def _mark(path: Path) -> tuple[str, object]:
    """The table's id, or nothing before any play, and what differs after an action or a seating."""
    with database.explained(path), closing(database.connect(path, check=False)) as db:
        last = db.execute("SELECT number, checksum FROM entries ORDER BY 1 DESC LIMIT 1").fetchall()
        rows = db.execute("SELECT body, checksum FROM settings WHERE name = ?", [SEATING])
        seats: Json = next((database.unseal(*row) for row in rows.fetchall()), {})
    return seats.get("table", "") if last else "", (last, seats)


def back_up(path: Path, now: datetime, apart: timedelta = _APART) -> None:
    """Make a backup if the latest is that old and play has gone on, and then thin them out."""
    table, mark = _mark(path)
    if not table:
        return
    own = [each for each in backups_of(path) if each.table == table]
    # One that is dated far ahead was made by a wrong clock, and must not hold up the rest.
    if latest := next((each for each in own if each.time < now + _APART), None):
        now = max(now, latest.time + timedelta(seconds=1))
        # One that cannot be read holds up nothing either.
        with suppress(StorageError):
            if _mark(latest.path)[1] == mark or now < latest.time + apart:
                return
    folder = Path(f"{path}{_FOLDER}")
    target = folder / f"{now.astimezone(UTC):{_TIME}}Z-{table}.backup"
    try:
        folder.mkdir(0o700, exist_ok=True)
        if shutil.disk_usage(folder).free < path.stat().st_size + _SPARE:
            raise StorageError("The disk is nearly full: free some space.")
        with drafted(target) as draft:
            draft.chmod(0o600)
            with database.sound_copy(path, draft):
                pass
        made = Backup(now, table, target)
        for each in _surplus([made, *own]) - {made}:
            each.path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(
            f"Its {_FOLDER} folder cannot be written ({error.strerror}): check the permissions."
        ) from error


@contextmanager
def restoring(path: Path, backup: Backup) -> Iterator[sqlite3.Connection]:
    """Yield a copy of the backup, which then takes the campaign's place. That file is set aside."""
    path = Path(os.path.realpath(path))
    try:
        database.connect(path, check=False).close()
    except StorageError as trouble:
        # Nothing is wrong with such a file, and a newer Rollkeeper may be playing it.
        if isinstance(trouble, database.NewerError):
            raise
    with drafted(path, overwrite=True) as draft:
        if not path.exists():
            draft.chmod(0o600)
        with database.sound_copy(backup.path, draft) as db:
            yield db
        journal = database.settled_journal(path)
        aside = set_aside(path) if path.exists() else unused(f"{path}.removed")
        if journal:
            journal.rename(f"{aside}-journal")


class Keeper:
    """Backs up whichever campaigns `served` gives, in a thread of its own."""

    def __init__(self, served: Callable[[], Iterable[Path]]) -> None:
        self.troubles: dict[Path, str] = {}
        """Why the latest try failed."""
        self.lock = threading.Lock()
        """Held while a file is open here, as Windows could not move it then."""
        self._served, self._closing = served, threading.Event()
        self._thread = threading.Thread(target=self._keep, daemon=True)
        self._thread.start()

    def _keep(self) -> None:
        while not self._closing.wait(LOOK_EVERY):
            self.run()

    def run(self, apart: timedelta = _APART) -> None:
        for path in self._served():
            with self.lock:
                try:
                    if os.path.lexists(path):
                        back_up(path, datetime.now(UTC), apart)
                    self.troubles.pop(path, None)
                except StorageError as error:
                    trouble = f"No backup of {path.name} could be made. {error}"
                    if self.troubles.get(path) != trouble:
                        _log.warning("%s", trouble)
                    self.troubles[path] = trouble

    def close(self) -> None:
        """Back up the last of the evening's play."""
        self._closing.set()
        self._thread.join()
        self.run(apart=timedelta())

"""The SQLite file: its layout, and what each of its failures means to a game master."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from rollkeeper.errors import StorageError
from rollkeeper.model.codec import DamagedError, Json
from rollkeeper.model.entry import FORMAT
from rollkeeper.model.images import key_of
from rollkeeper.storage.files import drafted
from rollkeeper.storage.folder import unused
from rollkeeper.storage.migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"Roll", "big")
PATIENCE = 60
"""Seconds to wait while another process writes."""
IMAGES_SINCE = 3
"""The first format that holds images."""
_CHECKED_PAGES = 1000
"""A file up to this size has its pages checked on opening. Larger ones rely on row checksums."""
_STEP = 256
"""Pages to copy at a time."""
_MOST_RESTARTS = 20
_SEALED = ("settings", "records", "entries")

_LAYOUT = f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE settings (name TEXT PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE records (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL
);
CREATE INDEX records_by_kind ON records (kind);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, verb TEXT NOT NULL, target INTEGER, request TEXT,
    body TEXT NOT NULL, checksum INTEGER NOT NULL
);
CREATE INDEX entries_by_target ON entries (target) WHERE target IS NOT NULL;
CREATE UNIQUE INDEX entries_by_request ON entries (request) WHERE request IS NOT NULL;
CREATE TRIGGER entries_stay BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER entries_last BEFORE DELETE ON entries
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
"""
"""The layout of format 1. A new file gets this, and then every migration."""

_FOREIGN = "{name} is not a Rollkeeper campaign: name another file, or make one with new."
_DAMAGED = "{name} is damaged ({detail}) and was left untouched: open a backup instead."
_NO_ROOM = (
    "{name} could not be saved because the disk is full or failing, so nothing changed: "
    "free some space and try again."
)
_NO_ACCESS = "{name} cannot be written: check the permissions of the file and its folder."
_CLOSED = "{name} has been closed, so nothing changed: open it again."
_REPLACED = "{name} was moved or replaced while it was open, so nothing changed: open it again."
_SENTENCES = {
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_FULL: _NO_ROOM,
    sqlite3.SQLITE_IOERR: _NO_ROOM,
    sqlite3.SQLITE_BUSY: "{name} is locked by another program: close that and try again.",
    sqlite3.SQLITE_READONLY: _NO_ACCESS,
    sqlite3.SQLITE_READONLY_DBMOVED: _REPLACED,
    sqlite3.SQLITE_PERM: _NO_ACCESS,
    sqlite3.SQLITE_CANTOPEN: (
        "{name} cannot be opened: check that its folder exists, can be written and has room."
    ),
}


class ReplacedError(StorageError):
    """The campaign's file was moved or replaced after it was opened, or its store is closed."""

    def __init__(self, path: Path, *, closed: bool = False) -> None:
        super().__init__((_CLOSED if closed else _REPLACED).format(name=path.name))


class NewerError(StorageError):
    """A newer Rollkeeper has upgraded the file, perhaps while this one had it open."""


class FileStamp(NamedTuple):
    which: tuple[int, int]
    """Differs for another file at the same path."""
    content: tuple[int, int, int]
    """Differs once the file has been written, even by a copy that keeps its source's time."""


def stamp(path: Path) -> FileStamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    content = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return FileStamp((status.st_dev, status.st_ino), content)


@contextmanager
def explained(path: Path, no_room: str = _NO_ROOM) -> Iterator[None]:
    """Turn storage failures into one sentence. It names the file, but not its folder."""
    try:
        yield
    except DamagedError as error:
        raise StorageError(_DAMAGED.format(name=path.name, detail=error)) from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        sentence = _SENTENCES.get(code) or _SENTENCES.get(code & 0xFF, _DAMAGED)
        sentence = no_room if sentence is _NO_ROOM else sentence
        detail = "SQLite cannot read it"
        raise StorageError(sentence.format(name=path.name, detail=detail)) from error


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def seal(value: Json) -> tuple[str, int]:
    body = compact(value)
    return body, zlib.crc32(body.encode())


def checked(body: object, checksum: object) -> str:
    if not isinstance(body, str) or zlib.crc32(body.encode()) != checksum:
        raise DamagedError("a row fails its checksum")
    return body


def unseal(body: object, checksum: object) -> Any:
    return json.loads(checked(body, checksum))


def select_images(db: sqlite3.Connection, query: str, *values: object) -> Iterable[Any]:
    """The rows of a query on the images. A file that is yet to be upgraded has none."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    return db.execute(query, values) if version >= IMAGES_SINCE else ()


def checked_image(key: object, data: object) -> bytes:
    if not isinstance(data, bytes) or key_of(data) != key:
        raise DamagedError("a picture fails its checksum")
    return data


def check_images(db: sqlite3.Connection) -> None:
    for key, data in select_images(db, "SELECT key, data FROM images"):
        checked_image(key, data)


def _connect(path: Path, options: str) -> sqlite3.Connection:
    address = path.resolve().as_uri()
    if not address.startswith("file:///"):
        # SQLite takes a Windows share only as a path, and not as a host.
        address = address.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{address}?{options}",
        uri=True,
        timeout=PATIENCE,
        isolation_level=None,
        check_same_thread=False,
    )


def check_pages(db: sqlite3.Connection, how: str = "quick_check", only: str = "") -> None:
    """Check `only` one table and its indexes, or else the whole file, up to its first fault."""
    if db.execute(f"PRAGMA {how}({only or 1})").fetchone() != ("ok",):
        raise DamagedError("SQLite finds broken pages")


def _check_on_opening(db: sqlite3.Connection) -> None:
    if not list(select_images(db, "SELECT 1 FROM images LIMIT 1")):
        check_pages(db)
        return
    # Images would be most of the work, and each is checked against its key when it is read.
    for table in _SEALED:
        check_pages(db, only=table)


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise StorageError(_FOREIGN.format(name=path.name))
    format_of(db, path)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version < 1:
        raise StorageError(_FOREIGN.format(name=path.name))
    if version > FORMAT:
        raise NewerError(
            f"{path.name} was saved by a newer Rollkeeper (format {version}, and this one reads up "
            f"to {FORMAT}) and was left untouched: upgrade Rollkeeper, and start it again."
        )
    return version


def upgrade_layout(db: sqlite3.Connection, version: int) -> None:
    for migration in MIGRATIONS[version - 1 :]:
        for statement in migration.SQL:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def leave_copy(path: Path, version: int) -> Path:
    """Copy the file before an upgrade, for the older release. The caller holds the write lock."""
    copy = unused(f"{path}.format-{version}")
    # Copying the bytes ourselves would drop this process's locks when the file was closed.
    with (
        drafted(copy) as draft,
        closing(_connect(path, "mode=ro")) as source,
        closing(_connect(draft, "mode=rw")) as target,
    ):
        draft.chmod(path.stat().st_mode | 0o600)
        target.execute("PRAGMA journal_mode = MEMORY")
        source.backup(target)
    return copy


@contextmanager
def sound_copy(path: Path, draft: Path) -> Iterator[sqlite3.Connection]:
    """Copy a campaign that may be in play, check all of the copy, and yield it before syncing."""
    done, restarts = 0, 0

    def give_up(status: int, left: int, pages: int) -> None:
        nonlocal done, restarts
        # Python would try for ever, and each write starts the copy afresh.
        done, restarts = pages - left, restarts + (pages - left <= done)
        if status == sqlite3.SQLITE_BUSY or restarts > _MOST_RESTARTS:
            raise StorageError(f"{path.name} is too busy to copy: wait for a pause in play.")

    no_room = "The disk is full or failing: free some space."
    with explained(path, no_room), closing(_connect(draft, "mode=rw")) as db:
        # A writer waits for the step in hand, so steps are short and none waits for the disk.
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        with closing(connect(path, check=False)) as source:
            source.backup(db, pages=_STEP, progress=give_up)
        format_of(db, path)
        check_pages(db, "integrity_check")
        check_images(db)
        for table in _SEALED:
            for row in db.execute(f"SELECT body, checksum FROM {table}"):
                checked(*row)
        if db.execute("SELECT count(*) < max(number) FROM entries").fetchone()[0]:
            raise DamagedError("an entry is missing")
        yield db
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def connect(path: Path, *, check: bool = True) -> sqlite3.Connection:
    """Open a campaign, writing nothing to a file that turns out not to be one."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        raise StorageError(f"There is no campaign file {path}: check the name, or use new.")
    # A proper opening would fold another program's journal into its file, so look first.
    # This look takes no lock and may meet a write half done, which is no reason to refuse.
    with suppress(sqlite3.Error), closing(_connect(path, "mode=ro&immutable=1")) as glance:
        _check_format(glance, path)
    with explained(path):
        db = _connect(path, "mode=rw")
        try:
            _check_format(db, path)
            if check and db.execute("PRAGMA page_count").fetchone()[0] <= _CHECKED_PAGES:
                _check_on_opening(db)
            # The default rollback journal keeps every saved action in the one file; with a
            # write-ahead log, a copy made after a crash would miss the latest ones.
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")
        except BaseException:
            db.close()
            raise
    return db


def begin_writing(db: sqlite3.Connection) -> None:
    """Wait for a turn to write.

    SQLite's own waiting looks only ten times a second, so it would miss the short gaps between
    a script's actions, and it cannot be interrupted.
    """
    deadline = time.monotonic() + PATIENCE
    db.execute("PRAGMA busy_timeout = 0")
    try:
        while not db.in_transaction:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.001)
    finally:
        db.execute(f"PRAGMA busy_timeout = {round(PATIENCE * 1000)}")


def settled_journal(path: Path) -> Path | None:
    """The journal of an earlier file of this name, which SQLite would replay into a new one."""
    journal = Path(f"{os.path.realpath(path)}-journal")
    if os.path.lexists(journal):
        # First wait for the earlier file's writer, or recover the file, in case it has to stay.
        with suppress(StorageError, sqlite3.Error), closing(connect(path)) as earlier:
            earlier.execute("BEGIN IMMEDIATE")
    return journal if os.path.lexists(journal) else None


@contextmanager
def building(path: Path, *, overwrite: bool = False) -> Iterator[sqlite3.Connection]:
    """Build a campaign file, which appears at `path` only once it is complete."""
    with drafted(path, overwrite=overwrite) as draft:
        with explained(path), closing(_connect(draft, "mode=rw")) as db:
            db.executescript(
                f"PRAGMA journal_mode = MEMORY; PRAGMA fullfsync = ON; BEGIN; {_LAYOUT}"
            )
            upgrade_layout(db, 1)
            yield db
            db.execute("COMMIT")
        if journal := settled_journal(path):
            journal.unlink(missing_ok=True)

"""A whole campaign as one JSON document, and back. docs/api.md gives the format."""

import base64
import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.model.codec import DamagedError, decode, encode
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import FORMAT, REVISIONS, Entry
from rollkeeper.model.images import Image, is_prepared
from rollkeeper.model.installed_games import find_game
from rollkeeper.model.records import Combatant, PlayState, R, State
from rollkeeper.storage import database, images
from rollkeeper.storage.database import compact
from rollkeeper.storage.json_stream import LARGEST_VALUE, JsonObject
from rollkeeper.storage.migrations import upgraded_entry, upgraded_fields
from rollkeeper.storage.store import (
    SEATING,
    Store,
    read_records,
    write_entry,
    write_records,
    write_setting,
)
from rollkeeper.wording import if_typed

MARK = "rollkeeper-campaign"
_KEYS = ("format", "version", "start", "entries", "records", "images", "sha256")
_CHUNK = 1 << 16
_BATCH = 500
_HIGHEST_ID = 10**12
_RESTORED = "restored"


class _Digest:
    """SHA-256 of the values and not of the file, so that reformatting an export does no harm."""

    def __init__(self) -> None:
        self.hash = hashlib.sha256()

    def add(self, text: str) -> str:
        self.hash.update(text.encode() + b"\n")
        return text

    def read(self, value: Any) -> Any:
        try:
            self.add(compact(value))
        except (ValueError, RecursionError) as error:
            raise DamagedError("it holds a value that Rollkeeper never writes") from error
        return value


def _list(name: str, values: Iterable[str], digest: _Digest) -> Iterator[str]:
    parts, size = [f'"{name}": ['], 0
    for index, value in enumerate(values):
        if len(value) > LARGEST_VALUE:
            raise LimitError(
                f"Part of this campaign is past the {LARGEST_VALUE // 10**6} MB that could be "
                "restored: close it, and copy its file as the backup."
            )
        parts += (",\n" if index else "\n", digest.add(value))
        size += len(value)
        if size > _CHUNK:
            yield "".join(parts)
            parts, size = [], 0
    yield "".join(parts) + "\n],\n"


def _image_text(key: str, data: bytes) -> str:
    return f'{{"key":"{key}","data":"{base64.b64encode(data).decode()}"}}'


def export_chunks(store: Store) -> Iterator[str]:
    """The campaign as it stands when the first chunk is asked for. Save the text as UTF-8.

    No lock is held between chunks, so play goes on and any thread may ask for the next.
    """
    digest = _Digest()
    start = digest.add(compact(encode(store.start())))
    with store.snapshot() as (latest, records):
        # Listed after the snapshot, so that they include all that it refers to.
        kept = images.every(store)
        yield f'{{"format": "{MARK}", "version": {FORMAT},\n"start": {start},\n'
        yield from _list("entries", store.entry_texts(latest), digest)
        tagged = (f'{{"kind":{compact(kind)},"fields":{text}}}' for kind, text in records)
        yield from _list("records", tagged, digest)
    yield from _list("images", (_image_text(*each) for each in kept), digest)
    yield f'"sha256": "{digest.hash.hexdigest()}"}}\n'


class _Restorer:
    """Writes a log into a new file, with the records that follow from it."""

    def __init__(self, db: sqlite3.Connection, start: PlayState) -> None:
        self._kinds = find_game(start.game).kinds
        if start.id != 0:
            raise DamagedError("its start is not record 0")
        write_setting(db, "start", encode(start))
        write_records(db, {0: start})
        self._db = db
        self.draft = Draft(State({0: start}, source=self))
        self._number = self._last_id = 0

    def on_demand(self, kind: type[R], record_id: int | None = None) -> list[R]:
        return read_records(self._db, kind, record_id)

    def _follows(self, entry: Entry) -> bool:
        try:
            datetime.fromisoformat(entry.time)
        except ValueError:
            return False
        aimed = entry.target is not None or entry.verb in REVISIONS
        return (
            entry.number == self._number + 1
            and (not aimed or 0 < (entry.target or 0) < entry.number)
            and all(0 <= top <= entry.number for top in (entry.undo_top, entry.redo_top))
            and self._last_id <= entry.last_id <= _HIGHEST_ID
            and all(0 <= change.id <= entry.last_id for change in entry.changes)
        )

    def add(self, entry: Entry) -> None:
        if not self._follows(entry):
            raise DamagedError(f"entry {self._number + 1} does not follow from those before it")
        self.draft.apply(entry.changes)
        try:
            write_entry(self._db, entry)
        except sqlite3.IntegrityError as error:
            raise DamagedError(f"entry {entry.number} repeats a request") from error
        self._number, self._last_id = entry.number, entry.last_id
        if entry.number % _BATCH == 0:
            self._settle()

    def _settle(self) -> None:
        write_records(self._db, self.draft.touched())
        self.draft = Draft(self.draft.settled(self._number))

    def check(self, listed: Iterable[Any], version: int) -> None:
        """Check that the export's records are exactly those that its log produces."""
        self._settle()
        self.draft.get(PlayState, 0)
        differ = DamagedError("its records do not follow from its log")
        with closing(self._db.execute("SELECT id, kind FROM records ORDER BY id")) as rows:
            for value in listed:
                record_id, name = rows.fetchone() or (0, None)
                if name is None or not isinstance(value, dict) or value.get("kind") != name:
                    raise differ
                kind = self._kinds[name]
                fields = upgraded_fields(name, value.get("fields"), version)
                if decode(kind, fields) != self.draft.get(kind, record_id):
                    raise differ
            if rows.fetchone():
                raise differ


def _read_version(export: JsonObject) -> int:
    try:
        ours = export.member("format").value() == MARK
    except DamagedError:
        ours = False
    if not ours:
        raise UnreadableError(
            "That file does not begin as a Rollkeeper export does: choose "
            + if_typed("one that export wrote.", "a campaign's backup.")
        )
    version = export.member("version").value()
    if type(version) is not int or not 0 < version < _HIGHEST_ID:
        raise DamagedError("its version cannot be read")
    if version > FORMAT:
        raise UnreadableError(
            f"That export is from a newer Rollkeeper (format {version}, and this one reads up to "
            f"{FORMAT}): upgrade Rollkeeper to restore it."
        )
    return version


def _read_image(value: Any) -> Image:
    try:
        key, image = value["key"], Image(base64.b64decode(value["data"], validate=True))
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedError("a picture cannot be read") from error
    if key != image:
        raise DamagedError("a picture fails its checksum")
    # Anyone can work out a key and a digest, and these bytes will be served to players.
    if not is_prepared(image.data):
        raise DamagedError("a picture is not one that Rollkeeper saves")
    return image


def _fill(db: sqlite3.Connection, export: JsonObject) -> None:
    digest = _Digest()
    version = _read_version(export)
    start = upgraded_fields(
        PlayState.saved_as, digest.read(export.member("start").value()), version
    )
    replay = _Restorer(db, decode(PlayState, start))
    for value in export.member("entries").items():
        replay.add(decode(Entry, upgraded_entry(digest.read(value))))
    replay.check(map(digest.read, export.member("records").items()), version)
    if version >= database.IMAGES_SINCE:
        for value in export.member("images").items():
            images.write_image(db, _read_image(digest.read(value)))
    if export.member("sha256").value() != digest.hash.hexdigest():
        raise DamagedError("it has changed since it was written")
    export.finish()
    # An export does not say who has had a player, so any sheet may hold someone's secrets.
    played = [key for key, each in replay.draft.loaded.items() if isinstance(each, Combatant)]
    write_setting(db, SEATING, {"played": played})


def restore(source: BinaryIO, path: Path, *, overwrite: bool = False) -> None:
    """Make a campaign file from an export. After a refusal, whatever was at `path` is unchanged."""
    with database.building(path, overwrite=overwrite) as db, JsonObject(source, _KEYS) as export:
        try:
            _fill(db, export)
        except DamagedError as error:
            raise UnreadableError(
                f"That export is damaged ({error}), so nothing was restored: use another copy."
            ) from error
        write_setting(db, _RESTORED, {"time": datetime.now(UTC).isoformat(timespec="seconds")})


def restored_at(store: Store) -> str:
    """When the file was made from an export, or nothing if it was not."""
    return str((store.setting(_RESTORED) or {}).get("time", ""))

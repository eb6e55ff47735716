"""A campaign file: the append-only log, and the records that the log adds up to."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from rollkeeper.errors import LimitError, StorageError
from rollkeeper.model.codec import DamagedError, Json, decode, encode
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import (
    FORMAT,
    FURTHEST_BACK,
    OVERRULE,
    REDO,
    UNDO,
    Entry,
    Line,
    Standing,
)
from rollkeeper.model.installed_games import find_game
from rollkeeper.model.notes import NOTE_VERBS, Note
from rollkeeper.model.records import Combatant, PlayState, R, Record, State, Taken
from rollkeeper.model.sides import turned_words, would_turn
from rollkeeper.storage import database
from rollkeeper.storage.database import checked, compact, seal, unseal
from rollkeeper.storage.migrations import upgraded_entry, upgraded_fields

T = TypeVar("T")
SEATING = "seating"
"""The setting that holds the seats."""
_CURRENT_PREFIX = f'{{"format":{FORMAT},'
_SELECT_START = "SELECT body, checksum FROM settings WHERE name = 'start'"
_SELECT_RECORDS = "SELECT id, kind, body, checksum FROM records ORDER BY id"
_PAGE = 500
_SPOOLED = 1 << 22
LONGEST_ENTRY = 60 * 10**6
"""In characters, and short of the longest value that restore reads."""


def write_setting(db: sqlite3.Connection, name: str, value: Json) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", (name, *seal(value)))


def write_entry(db: sqlite3.Connection, entry: Entry) -> int:
    """Insert an entry, and return its length in characters."""
    body, checksum = seal(encode(entry))
    db.execute(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
        (entry.number, entry.verb, entry.target, entry.request, body, checksum),
    )
    return len(body)


def write_records(db: sqlite3.Connection, records: Mapping[int, Record | None]) -> None:
    for record_id, record in records.items():
        if record is None:
            db.execute("DELETE FROM records WHERE id = ?", (record_id,))
        else:
            row = (record_id, record.saved_as, *seal(encode(record)))
            db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", row)


def read_records(
    db: sqlite3.Connection, kind: type[R], record_id: int | None = None, version: int = FORMAT
) -> list[R]:
    query, values = "SELECT body, checksum FROM records WHERE kind = ?", [kind.saved_as]
    if record_id is None:
        rows = db.execute(query, values).fetchall()
    else:
        rows = db.execute(f"{query} AND id = ?", [*values, record_id]).fetchall()
    return [decode(kind, upgraded_fields(kind.saved_as, unseal(*row), version)) for row in rows]


def _entry(text: str) -> Entry:
    return decode(Entry, upgraded_entry(json.loads(text)))


def _upgraded_text(text: str) -> str:
    return text if text.startswith(_CURRENT_PREFIX) else compact(encode(_entry(text)))


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    """Upgrade the records and the layout. Entries are upgraded as they are read."""
    for record_id, kind, *row in db.execute(_SELECT_RECORDS).fetchall():
        upgraded = seal(upgraded_fields(kind, unseal(*row), version))
        db.execute("UPDATE records SET body = ?, checksum = ? WHERE id = ?", (*upgraded, record_id))
    for row in db.execute(_SELECT_START).fetchall():
        write_setting(db, "start", upgraded_fields(PlayState.saved_as, unseal(*row), version))
    database.upgrade_layout(db, version)


class Store:
    """One open campaign. Threads may share it, and processes may share its file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = database.stamp(path)
        """The file's stamp when this store last read or wrote it."""
        self._db = database.connect(path)
        self._closed = False
        self._lock = threading.RLock()
        self._state: State | None = None
        self._last_checksum: int | None = None
        """Of the entry that led to `_state`."""
        self._version = FORMAT
        """The file's format, as of the latest transaction."""
        self._game_id: str | None = None
        self._overruling = lru_cache(maxsize=64)(_entry)
        try:
            self.game = find_game(self.start().game)
            self._game_id = self.game.id
        except BaseException:
            self._db.close()
            raise

    @classmethod
    def create(cls, path: Path, play: PlayState) -> Self:
        find_game(play.game)
        with database.building(path) as db:
            write_setting(db, "start", encode(play))
            write_records(db, {play.id: play})
        return cls(path)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def moved(self) -> bool:
        """Whether the path now leads to another file, or to none."""
        now = database.stamp(self.path)
        return now is None or self._stamp is None or now.which != self._stamp.which

    def follow(self, to: database.FileStamp) -> None:
        """Take the file that has replaced this store's own as if it had been copied over it."""
        with self._lock:
            self._stamp = to._replace(content=(0, 0, 0))

    def _notice_overwriting(self) -> None:
        """Reconnect and drop the cached state if another program has written to the file.

        SQLite trusts its cached pages while the file's change counter is the same, so it would miss
        being overwritten by a copy that has had as many changes.
        """
        now = database.stamp(self.path)
        if now is None or self._stamp is None or now == self._stamp or self.moved():
            return
        db = database.connect(self.path, check=False)
        try:
            rows = db.execute(_SELECT_START).fetchall()
            if rows and self._game_id not in (None, unseal(*rows[0]).get("game")):
                raise database.ReplacedError(self.path)
        except BaseException:
            db.close()
            raise
        self._db.close()
        self._db, self._stamp, self._state = db, now, None

    def explained(self) -> AbstractContextManager[None]:
        return database.explained(self.path)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """Run a transaction, or join the open one. Writing upgrades an older file."""
        with self._lock, self.explained():
            if self._closed:
                raise database.ReplacedError(self.path, closed=True)
            if self._db.in_transaction:
                yield self._db
                return
            self._notice_overwriting()
            copy = None
            try:
                # Inside the try, or Ctrl-C could leave it open for later actions to join unsaved.
                if write:
                    # Drop SQLite's page cache: coarse file times may hide an overwrite.
                    self._db.execute("PRAGMA shrink_memory")
                    database.begin_writing(self._db)
                else:
                    self._db.execute("BEGIN")
                self._version = database.format_of(self._db, self.path)
                if write and self._version < FORMAT:
                    copy = database.leave_copy(self.path, self._version)
                    _upgrade(self._db, self._version)
                    self._version = FORMAT
                    seated = (self.setting(SEATING) or {}).get("players", ())
                    self.note_taken(each for player in seated for each in player["plays"])
                yield self._db
                # Once the commit may have happened, the copy has to stay.
                copy = None
                self._db.execute("COMMIT")
                if write and not self.moved():
                    self._stamp = database.stamp(self.path)
            except BaseException:
                self._state = None
                self._db.rollback()
                if copy:
                    copy.unlink(missing_ok=True)
                raise

    def _select(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self.transaction(write=False) as db:
            return db.execute(query, values).fetchall()

    def _read(self, read: Callable[[str], T], query: str, *values: object) -> T | None:
        with self.explained():
            rows = self._select(f"SELECT body, checksum FROM {query}", values)
            return read(checked(*rows[0])) if rows else None

    def setting(self, name: str) -> Json | None:
        """Read a value that is stored outside the log."""
        return self._read(
            lambda text: decode(dict, json.loads(text)), "settings WHERE name = ?", name
        )

    def start(self) -> PlayState:
        with self.transaction(write=False):
            saved = upgraded_fields(PlayState.saved_as, self.setting("start"), self._version)
            return decode(PlayState, saved)

    def latest(self) -> int:
        """The number of the newest entry, whichever process wrote it."""
        return self._newest()[0]

    def _newest(self) -> tuple[int, int | None]:
        rows = self._select("SELECT number, checksum FROM entries ORDER BY number DESC LIMIT 1")
        return rows[0] if rows else (0, None)

    def state(self) -> State:
        with self.transaction(write=False):
            number, checksum = self._newest()
            known = self._state and (self._state.number, self._last_checksum)
            if self._state is None or known != (number, checksum):
                kinds = self.game.kinds.values()
                records = [r for k in kinds if not k.on_demand for r in self.on_demand(k)]
                last_id = self.entry(number).last_id if number else 0
                state = State({record.id: record for record in records}, number, last_id, self)
                state.get(PlayState, 0)
                self._state, self._last_checksum = state, checksum
            return self._state

    def on_demand(self, kind: type[R], record_id: int | None = None) -> list[R]:
        with self.transaction(write=False) as db:
            return read_records(db, kind, record_id, self._version)

    @contextmanager
    def snapshot(self) -> Iterator[tuple[int, Iterator[tuple[str, str]]]]:
        """The newest entry's number, and each record's kind and JSON at that moment.

        They go to a temporary file, so that a slow reader neither blocks writers nor fills memory.
        """
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(_SPOOLED, "w+", encoding="utf-8", newline="\n") as aside:
            try:
                with self.transaction(write=False) as db:
                    latest = self.latest()
                    for _, kind, *row in db.execute(_SELECT_RECORDS):
                        if kind not in self.game.kinds:
                            raise DamagedError("a record is of no known kind")
                        text = checked(*row)
                        if self._version != FORMAT:
                            text = compact(upgraded_fields(kind, json.loads(text), self._version))
                        aside.write(f"{kind}\t{text}\n")
                aside.seek(0)
            except OSError as error:
                raise StorageError(
                    f"The temporary folder cannot be written ({error.strerror}): free some space."
                ) from error
            yield latest, (line[:-1].partition("\t")[::2] for line in aside)

    def entry(self, number: int) -> Entry:
        with self.explained():
            if (found := self._read(_entry, "entries WHERE number = ?", number)) is None:
                raise DamagedError(f"entry {number} is missing")
        return found

    def tops(self, number: int) -> tuple[int, int]:
        """The tops of the undo and redo stacks just after entry `number`."""
        entry = self.entry(number) if number > 0 else None
        return (entry.undo_top, entry.redo_top) if entry else (0, 0)

    def requested(self, key: str) -> Entry | None:
        """The entry whose request has `key` as its first line."""
        query = "entries WHERE request = ? OR request > ? AND request < ?"
        return self._read(_entry, query, key, f"{key}\n", f"{key}\v")

    def _log(
        self, read: Callable[[str], T], first: int, last: int, newest_first: bool
    ) -> Iterator[T]:
        """Read in pages, so that a long log neither fills memory nor holds up a writer."""
        size = 32
        while first <= last:
            low = max(first, last - size + 1) if newest_first else first
            high = min(last, low + size - 1)
            rows = self._select(
                "SELECT body, checksum FROM entries WHERE number BETWEEN ? AND ? ORDER BY number",
                [low, high],
            )
            with self.explained():
                if len(rows) != high - low + 1:
                    raise DamagedError(f"an entry from {low} to {high} is missing")
                texts = [checked(*row) for row in rows]
                page = list(map(read, reversed(texts) if newest_first else texts))
            yield from page
            first, last = (first, low - 1) if newest_first else (high + 1, last)
            size = min(2 * size, _PAGE)

    def entries(self, first: int, last: int, *, newest_first: bool = False) -> Iterator[Entry]:
        return self._log(_entry, first, last, newest_first)

    def entry_texts(self, last: int) -> Iterator[str]:
        """The log up to an entry, as the JSON that this format saves."""
        return self._log(_upgraded_text, 1, last, newest_first=False)

    def standing(self, entry: Entry) -> Standing:
        return self.standings([entry])[0]

    def standings(self, entries: Sequence[Entry]) -> list[Standing]:
        """What later entries did to each of these consecutive entries."""
        numbers = [entry.number for entry in entries]
        undone: dict[int, bool] = {}
        overruled_by: dict[int, int] = {}
        for target, number, verb in self._aimed_at(min(numbers), max(numbers)):
            if verb != OVERRULE:
                undone[target] = verb == UNDO
            elif not self._is_undone(number):
                overruled_by[target] = number
        overrulings = self._overrulings(min(numbers), max(numbers))
        revisions: dict[int, list[tuple[Entry, Entry]]] = {}
        for each in overrulings:
            for version in each.revised:
                revisions.setdefault(version.number, []).append((each, version))
        taken_back = {number for each in overrulings for number in each.taken_back}
        return [
            Standing(
                entry, undone.get(number, False), overruled_by.get(number),
                self._withdrawn(entry, undone=undone.get(number, False)),
                number in taken_back, revisions.get(number, ()),
            )
            for entry, number in zip(entries, numbers, strict=True)
        ]  # fmt: skip

    def _is_undone(self, number: int) -> bool:
        since = [verb for _, _, verb in self._aimed_at(number, number) if verb != OVERRULE]
        return since[-1:] == [UNDO]

    def _overrulings(self, first: int, last: int) -> list[Entry]:
        """The overrulings, not undone, that may have altered this range of entries."""
        rows = self._select(
            "SELECT number, body, checksum FROM entries WHERE verb = 'overrule' "
            "AND number BETWEEN ? AND ? ORDER BY number",
            [first + 1, last + FURTHEST_BACK + 1],
        )
        with self.explained():
            return [self._overruling(checked(*row)) for n, *row in rows if not self._is_undone(n)]

    def _withdrawn(self, entry: Entry, *, undone: bool) -> bool:
        if (undone or entry.target) and entry.reveals:
            return True
        if entry.verb in (UNDO, REDO) and entry.result["verb"] in NOTE_VERBS:
            entry = self.entry(entry.target or 0)
        if entry.verb not in NOTE_VERBS:
            return False
        return not any(n.is_as_told(entry) for n in self.on_demand(Note, entry.result["note"]))

    def _aimed_at(self, first: int, last: int) -> list[tuple[int, int, str]]:
        return self._select(
            "SELECT target, number, verb FROM entries WHERE target BETWEEN ? AND ? "
            "ORDER BY target, number",
            [first, last],
        )

    def append(self, entry: Entry, draft: Draft) -> None:
        touched = draft.touched()
        # The log is append-only, so refuse anything that could not be read back.
        for value in (entry, *filter(None, touched.values())):
            try:
                decode(type(value), encode(value))
            except DamagedError as error:
                cause = f"{type(value).__name__}: {error.__cause__}"
                raise TypeError(f"{entry.verb} made an unreadable value ({cause})") from error
        with self.transaction(write=True) as db:
            # An undo is a little longer than what it takes back, and is never refused.
            if write_entry(db, entry) > LONGEST_ENTRY and not entry.target:
                raise LimitError(
                    f"One action may change {LONGEST_ENTRY // 10**6} MB, so that a backup can "
                    "hold it: do this in smaller steps."
                )
            write_records(db, touched)
            self._state, self._last_checksum = draft.settled(entry.number), self._newest()[1]

    def note_taken(self, combatants: Iterable[int]) -> None:
        """Log that players have taken these combatants, since stances depend on it.

        Seats are outside the log. Only someone who could be either hero or foe needs a record.
        """
        state = self.state()
        undo_top, redo_top = self.tops(state.number)
        new = sorted(set(combatants) - {each.combatant for each in state.all(Taken)})
        taken = [who for n in new if (who := state.maybe(Combatant, n)) and who.role == "either"]
        if not taken:
            return
        draft = Draft(state)
        for who in taken:
            draft.add(Taken, combatant=who.id)
        told = turned_words(state, draft) if any(would_turn(state, who) for who in taken) else []
        entry = Entry(
            number=state.number + 1, time=datetime.now(UTC).isoformat(timespec="seconds"),
            verb="take", arguments={}, seat="", by="Rollkeeper", audience=(), result={},
            adventure=state.play.adventure, lines=tuple(Line(text, "prompt", "") for text in told),
            changes=draft.changes(), undo_top=undo_top, redo_top=redo_top, last_id=draft.last_id,
        )  # fmt: skip
        self.append(entry, draft)

    def _saved(self) -> tuple[int, list[Record] | None]:
        """The newest entry's number, and the saved records, or None if they are damaged."""
        with self.transaction(write=False) as db:
            try:
                kinds = self.game.kinds.values()
                saved = [r for kind in kinds for r in read_records(db, kind, None, self._version)]
            except DamagedError:
                return self.latest(), None
            return self.latest(), sorted(saved, key=lambda record: record.id)

    def verify(self, *, rebuild: bool) -> bool:
        """Check every page and replay the log. True if the saved records agreed with it."""
        with self.transaction(write=True) if rebuild else nullcontext(), self.explained():
            with self.transaction(write=False) as db:
                database.check_pages(db, "integrity_check")
                database.check_images(db)
            latest, saved = self._saved()
            replay = Draft(State({0: self.start()}))
            for entry in self.entries(1, latest):
                replay.apply(entry.changes)
            records = replay.all(Record)
            if rebuild and saved != records:
                db.execute("DELETE FROM records")
                write_records(db, {record.id: record for record in records})
                self._state = None
            return saved == records

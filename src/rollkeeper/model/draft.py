"""The working copy of a state, which an action changes."""

from collections.abc import Iterable, Set
from itertools import islice
from typing import Any

from rollkeeper.frozen import changed
from rollkeeper.model.codec import DamagedError, decode, encode
from rollkeeper.model.entry import Change
from rollkeeper.model.records import R, Record, State


def _file(index: dict[int, Any], record_id: int, record: Record | None) -> None:
    in_order = record_id in index or not index or record_id > next(reversed(index))
    index[record_id] = record
    for later in () if in_order else [each for each in index if each > record_id]:
        index[later] = index.pop(later)


class Draft(State):
    """A state that can be changed, and knows how it differs from where it began."""

    def __init__(self, state: State) -> None:
        super().__init__(state._records, state.number, state.last_id, state._source)
        self._gone, self.known_to = dict(state._gone), state.known_to
        self._before: dict[int, Record | None] = {}

    def add(self, kind: type[R], /, **fields: Any) -> R:
        """Add a record, using the game's subclass of `kind` if it has one."""
        made = self.game.kinds.get(kind.saved_as, Record)
        if not issubclass(made, kind):
            raise TypeError(f"{kind.__name__} is not among the records of {self.game.title}")
        record = self._numbered(made(id=self.last_id + 1, **fields))
        self.last_id = max(self.last_id, record.id)
        self._put(record.id, None, record)
        return record

    def _numbered(self, record: R) -> R:
        """Hook: a replay gives a new record the id that it had the first time."""
        return record

    def update(self, record: R, /, **fields: Any) -> R:
        before = self.now(record)
        after = changed(before, **fields)
        self._put(record.id, before, after)
        return after

    def remove(self, record: Record) -> None:
        self._put(record.id, self.now(record), None)

    def put(self, record: Record) -> None:
        """Add or replace a record under its own id."""
        self._put(record.id, self.maybe(type(record), record.id), record)

    def forget(self, gone: Set[int]) -> None:
        """Remove or update every record that refers to these removed ids."""
        while gone:
            lost, gone = gone, set()
            for record in list(self._records.values()):
                if (left := record.without(lost)) is None:
                    self.remove(record)
                    gone.add(record.id)
                elif left is not record:
                    self.put(left)

    @property
    def touches(self) -> int:
        """How many records have been added or changed so far."""
        return len(self._before)

    def made(self, kind: type[R], since: int = 0) -> list[R]:
        """The records added in this draft, in order, or those since so many `touches`."""
        latest = list(islice(reversed(self._before.items()), self.touches - since))[::-1]
        fresh = (self._records.get(key) for key, before in latest if before is None)
        return [record for record in fresh if isinstance(record, kind)]

    def fits(self, change: Change) -> bool:
        """Whether the record is as the change expects to find it."""
        record = self.maybe(self.game.kinds[change.kind], change.id)
        if record is None or change.before is None:
            return record is None and change.before is None and change.id not in self._records
        return bool(decode(type(record), {**encode(record), **change.before}) == record)

    def apply(self, changes: Iterable[Change]) -> None:
        """Repeat saved changes. No rule runs, so history cannot come out differently."""
        kinds = self.game.kinds
        for change in changes:
            if change.kind not in kinds:
                raise DamagedError("a saved change is to no known kind of record")
            if not self.fits(change):
                raise DamagedError(f"a saved change does not fit {change.kind} {change.id}")
            kind = kinds[change.kind]
            before, after = self.maybe(kind, change.id), None
            if change.after is not None:
                fields = {**(encode(before) if before else {}), **change.after, "id": change.id}
                after = decode(kind, fields)
            self._put(change.id, before, after)

    def touched(self) -> dict[int, Record | None]:
        return {record_id: self._records.get(record_id) for record_id in self._before}

    def changes(self) -> tuple[Change, ...]:
        found = []
        for record_id, after in self.touched().items():
            before = self._before[record_id]
            if (record := before or after) is None or before == after:
                continue
            old, new = (encode(each) if each else None for each in (before, after))
            if old and new:
                keys = [key for key in new if new[key] != old[key]]
                old, new = ({key: fields[key] for key in keys} for fields in (old, new))
            found.append(Change(record.saved_as, record_id, old, new))
        return tuple(found)

    def frozen(self, number: int) -> State:
        """A snapshot that keeps the unsaved changes to on-demand records."""
        state = State(self._records, number, self.last_id, self._source)
        state._gone = dict(self._gone)
        return state

    def become(self, other: State) -> None:
        """Change this draft to match another state of the same campaign."""
        kinds = self._gone | other._gone
        for one, another in ((self._records, other._records), (other._records, self._records)):
            kinds |= {key: type(r) for key, r in one.items() if r is not another.get(key)}
        for key, kind in sorted(kinds.items()):
            if (mine := self.maybe(kind, key)) != (theirs := other.maybe(kind, key)):
                self._put(key, mine, theirs)
        self.last_id = max(self.last_id, other.last_id)

    def settled(self, number: int) -> State:
        kept = {key: record for key, record in self._records.items() if not record.on_demand}
        return State(kept, number, self.last_id, self._source)

    def _refile(self, record_id: int, old: Record | None, new: Record | None) -> None:
        """Keep the indexes up to date, so that many changes in one action take linear time."""
        if (old and old.allegiance) != (new and new.allegiance):
            self.stances = None
        for kind, index in self._by_kind.items():
            if isinstance(new, kind):
                _file(index, record_id, new)
            elif isinstance(old, kind):
                del index[record_id]
        if (by_key := self._by_key) is not None:
            keys = new.filed_under if new else ()
            for key in old.filed_under if old else ():
                if key not in keys:
                    del by_key[key][record_id]
            for key in keys:
                _file(by_key.setdefault(key, {}), record_id, new)

    def _put(self, record_id: int, before: Record | None, after: Record | None) -> None:
        self._before.setdefault(record_id, before)
        self._derived.clear()
        self._refile(record_id, self._records.get(record_id), after)
        if after is not None:
            self._records[record_id] = after
            self._gone.pop(record_id, None)
            return
        self._records.pop(record_id, None)
        if before and before.on_demand:
            self._gone[record_id] = type(before)

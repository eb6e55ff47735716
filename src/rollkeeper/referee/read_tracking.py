"""Noting what a handler reads of a state, so that its answer can be kept until that changes."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from rollkeeper.model.draft import Draft
from rollkeeper.model.records import Combatant, R, Record, Stance, State
from rollkeeper.model.sides import stances

Reads = set[Hashable]
"""Each is a record's id with a field's name, or a query with its arguments."""
_QUERIES = ("all", "departed", "carriers", "named", "owned", "effects")
"""The methods of State that list records."""
_WHICH_EXIST = "which records exist"


def _noting_kind(kind: type[Record], reads: Reads) -> type[Record]:
    fields, get, note = kind.__dataclass_fields__, object.__getattribute__, reads.add

    def read(record: Record, name: str) -> object:
        if name in fields:
            note((get(record, "id"), name))
        return get(record, name)

    return type(kind.__name__, (kind,), {"__getattribute__": read}, saved_as=kind.saved_as)


def _ids(records: list[Record]) -> list[int]:
    return [each.id for each in records]


def _listing(record: Record | None) -> object:
    """All that the queries read of a record."""
    if isinstance(record, Combatant):
        return record.filed_under, record.departed, record.aboard
    return record and record.filed_under


class ReadTracker:
    """Follows one campaign's states. Whatever is read through its drafts goes into `reads`."""

    def __init__(self) -> None:
        self.reads: Reads = set()
        self.state = self.noting = State({})
        """The latest state, and the same with records that note which fields are read."""
        self._kinds: dict[type[Record], type[Record]] = {}
        self.answers: dict[Hashable, tuple[Callable[[State], Any], Any]] = {}

    def draft(self, state: State) -> Draft:
        return _NotingDraft(state, self)

    def answer(self, key: Hashable, query: Callable[[State], Any]) -> Any:
        """Only a change to the answer matters, and not one to whatever the query looked at."""
        self.reads.add(key)
        if key not in self.answers:
            self.answers[key] = query, query(self.state)
        return self.answers[key][1]

    def move_to(self, state: State) -> Reads:
        """Go on to another state, and give the reads that would now come out differently."""
        old, noting, stale = self.state.loaded, {}, Reads()
        for key, record in state.loaded.items():
            if (before := old.get(key)) is record or before == record:
                noting[key] = self.noting.loaded[key]
                continue
            if (kind := type(record)) not in self._kinds:
                self._kinds[kind] = _noting_kind(kind, self.reads)
            noting[key] = self._kinds[kind](**vars(record))
            stale |= {(key, n) for n, now in vars(record).items() if getattr(before, n, now) != now}
        for key in old.keys() ^ noting.keys():
            fields = vars(old.get(key) or noting[key])
            stale |= {_WHICH_EXIST, *((key, name) for name in fields)}
        self.state, self.noting = state, state.with_records(noting)
        stale |= {key for key, (query, was) in self.answers.items() if query(state) != was}
        self.answers = {key: each for key, each in self.answers.items() if key not in stale}
        return stale


class _NotingStances(dict[str | int, Stance]):
    """Looking up one side depends on that side alone. Any other use reads `values` or `items`."""

    def __init__(self, tracker: ReadTracker) -> None:
        super().__init__(stances(tracker.state))
        self._tracker = tracker

    def __getitem__(self, side: str | int) -> Stance:
        self._tracker.answer((stances, side), lambda state: stances(state).get(side))
        return super().__getitem__(side)

    def __getattribute__(self, name: str) -> Any:
        if name != "_tracker":
            self._tracker.answer(stances, stances)
        return super().__getattribute__(name)


def _noting_query(name: str) -> Callable[..., list[Record]]:
    def method(draft: "_NotingDraft", *given: Any) -> list[Record]:
        tracker, plain = draft.tracker, getattr(State, name)
        if draft.relisted or getattr(given and given[0], "on_demand", False):
            tracker.reads.add(_WHICH_EXIST)
            found: list[Record] = plain(draft, *given)
            return found
        key = name, *[each.id if isinstance(each, Record) else each for each in given]
        # These queries read only the id of a record that they are given, so an old one will do.
        ids = tracker.answer(key, lambda state: _ids(plain(state, *given)))
        return [draft._records[each] for each in ids]

    return method


class _NotingDraft(Draft):
    def __init__(self, state: State, tracker: ReadTracker) -> None:
        super().__init__(state)
        self.tracker, self.stances = tracker, _NotingStances(tracker)
        self.relisted = False
        """It has changed so that a query may have another answer than the tracker's."""

    def _put(self, record_id: int, before: Record | None, after: Record | None) -> None:
        self.relisted |= _listing(before) != _listing(after)
        super()._put(record_id, before, after)

    def maybe(self, kind: type[R], record_id: int | None) -> R | None:
        self.tracker.reads.add((record_id, "id"))
        return super().maybe(kind, record_id)

    @property
    def loaded(self) -> Mapping[int, Record]:
        self.tracker.reads.add(_WHICH_EXIST)
        return super().loaded


for _name in _QUERIES:
    setattr(_NotingDraft, _name, _noting_query(_name))

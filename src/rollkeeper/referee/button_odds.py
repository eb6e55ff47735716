"""The chance shown on a button, cached until a field that it was computed from changes."""

import threading
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.answer import Answer, percent
from rollkeeper.errors import HiddenOddsError, RollkeeperError
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.pictures import Picture
from rollkeeper.model.records import Record, State
from rollkeeper.referee.referee import Referee
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.seats.knowledge import known
from rollkeeper.seats.visibility import Seat

_REMEMBERED = 2000
Reads = set[tuple[int, str]]
"""(record id, field name) pairs."""


@frozen
class Control:
    verb: str
    arguments: Json
    chance: str = ""
    """Empty where the odds are hidden, too much work, or of a roll that would be refused."""
    refusal: str = ""
    """Why it would be refused."""
    unknown: bool = False
    """True if `chance` is empty because the odds are hidden."""
    picture: Picture | None = None


def good_chance(odds: Answer) -> str:
    """The chance that a roll goes well for its roller. Empty for a roll that is only a number."""
    chances = odds.result.get("odds", {})
    if not odds.tones.keys() & chances:
        return ""
    good = (Fraction(chances[outcome]) for outcome in chances if odds.tones.get(outcome) == "good")
    return percent(sum(good, Fraction(0)))


def _watched_kind(kind: type[Record], reads: Reads) -> type[Record]:
    def read(record: Record, name: str) -> object:
        fields = object.__getattribute__(record, "__dict__")
        if name in kind.__dataclass_fields__:
            reads.add((fields["id"], name))
        return object.__getattribute__(record, name)

    return type(kind.__name__, (kind,), {"__getattribute__": read}, saved_as=kind.saved_as)


class _Watcher:
    """Runs each action on records that note which of their fields are read."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._lock = replace(referee, outcomes_only=True), threading.Lock()
        self._known: dict[Hashable, tuple[Reads, Control]] = {}
        self._reads: Reads = set()
        self._kinds: dict[type[Record], type[Record]] = {}
        self._state = self._watched = State({})

    def _watch(self, record: Record) -> Record:
        if (kind := type(record)) not in self._kinds:
            self._kinds[kind] = _watched_kind(kind, self._reads)
        return self._kinds[kind](**vars(record))

    def _move_to(self, state: State) -> None:
        old, watched = self._state.loaded, {}
        changed: Reads = set()
        for key, record in state.loaded.items():
            if (before := old.get(key)) is record or before == record:
                watched[key] = self._watched.loaded[key]
                continue
            watched[key] = self._watch(record)
            changed |= {
                (key, n) for n, now in vars(record).items() if getattr(before, n, now) != now
            }
        # Failed look-ups are not tracked, so adding or removing a record clears the cache.
        same = old.keys() == watched.keys() and len(self._known) < _REMEMBERED
        self._known = {k: v for k, v in self._known.items() if same and changed.isdisjoint(v[0])}
        self._state, self._watched = state, state.with_records(watched)

    def control(self, state: State, seat: Seat, verb: str, arguments: Json) -> Control:
        key = (seat, verb, *arguments.items())
        with self._lock:
            if state is not self._state:
                self._move_to(state)
            if key not in self._known:
                self._reads.clear()
                control = self._work_out(seat, verb, arguments)
                self._known[key] = set(self._reads), control
            return self._known[key][1]

    def _work_out(self, seat: Seat, verb: str, arguments: Json) -> Control:
        chance, unknown, picture = "", False, None
        try:
            action = action_for(verb, self._state.game)({**arguments, "odds": True})
            odds = self._referee.consult(action, seat, self._watched)
            chance, picture = good_chance(odds), odds.picture
        except RollkeeperError as trouble:
            unknown = isinstance(trouble, HiddenOddsError)
        rehearsal = Rehearsal(self._referee.store, self._watched, seat)
        refusal = None if chance else rehearsal.refusal(verb, arguments)
        return Control(
            verb, arguments, chance, refusal.sentence if refusal else "", unknown, picture
        )


class ButtonOdds:
    """Keeps one cache for the full state, and one for each players' view of it."""

    def __init__(self, referee: Referee) -> None:
        self._watcher = lru_cache(maxsize=8)(lambda _: _Watcher(referee))

    def control(self, state: State, seat: Seat, verb: str, arguments: Json) -> Control:
        state = known(state, seat)
        return self._watcher(state.known_to).control(state, seat, verb, arguments)

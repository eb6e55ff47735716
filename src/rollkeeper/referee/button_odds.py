"""The chance shown on a button, kept until something that it was worked out from changes."""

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
from rollkeeper.model.records import State
from rollkeeper.referee.read_tracking import Reads, ReadTracker
from rollkeeper.referee.referee import Referee
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.seats.knowledge import known
from rollkeeper.seats.visibility import Seat

_REMEMBERED = 5000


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


class _Watcher:
    """Keeps each control until something that it read has changed."""

    def __init__(self, referee: Referee) -> None:
        self._tracker, self._lock = ReadTracker(), threading.Lock()
        self._referee = replace(referee, outcomes_only=True, drafting=self._tracker.draft)
        self._known: dict[Hashable, tuple[Reads, Control]] = {}

    def control(self, state: State, seat: Seat, verb: str, arguments: Json, odds: bool) -> Control:
        key, tracker = (seat, verb, odds, *arguments.items()), self._tracker
        with self._lock:
            if state is not tracker.state:
                stale = tracker.move_to(state)
                self._known = {k: v for k, v in self._known.items() if stale.isdisjoint(v[0])}
            if key not in self._known:
                tracker.reads.clear()
                control = self._work_out(seat, verb, arguments, odds)
                self._known[key] = set(tracker.reads), control
            return self._known[key][1]

    @property
    def is_full(self) -> bool:
        return len(self._known) + len(self._tracker.answers) > _REMEMBERED

    def _work_out(self, seat: Seat, verb: str, arguments: Json, odds: bool) -> Control:
        state, chance, unknown, picture = self._tracker.noting, "", False, None
        try:
            if odds:
                action = action_for(verb, state.game)({**arguments, "odds": True})
                answer = self._referee.consult(action, seat, state)
                chance, picture = good_chance(answer), answer.picture
        except RollkeeperError as trouble:
            unknown = isinstance(trouble, HiddenOddsError)
        rehearsal = Rehearsal(self._referee.store, state, seat, self._tracker.draft)
        refusal = None if chance else rehearsal.refusal(verb, arguments)
        return Control(
            verb, arguments, chance, refusal.sentence if refusal else "", unknown, picture
        )


class ButtonOdds:
    """Keeps one cache for the full state, and one for each players' view of it."""

    def __init__(self, referee: Referee) -> None:
        self._watcher = lru_cache(maxsize=8)(lambda _: _Watcher(referee))

    def control(
        self, state: State, seat: Seat, verb: str, arguments: Json, *, odds: bool = True
    ) -> Control:
        """Without `odds` it only finds whether the action would be refused."""
        state = known(state, seat)
        if self._watcher(state.known_to).is_full:
            self._watcher.cache_clear()
        return self._watcher(state.known_to).control(state, seat, verb, arguments, odds)

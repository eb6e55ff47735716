"""Memoising a step for each way that its dice can fall.

A handler is deterministic given its records and dice results. So each step has a tree with a
branch for every result drawn, and the handler runs only to reach a new leaf.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.enumeration import outcome_weights
from rollkeeper.dice import Dice, Roll
from rollkeeper.engine.scene.modes import T
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.errors import LimitError
from rollkeeper.forecasting.steps import SimulationMode
from rollkeeper.frozen import frozen

Rule = Callable[[Dice], Any]
"""One with too many hands to enumerate may have `gists(seconds)`, as ARC's strike does."""
TABULATE_AFTER = 50
"""Uses after which it pays to work out a rule's exact chances, or to make a branch's table."""
_MOST_PRICE = 1e7


class _Banded(NamedTuple):
    total: int
    gist: int


@frozen
class Look:
    """A rule that rolls nothing: it gives how one combatant stands in the fight."""

    see: Callable[[int], Hashable]
    place: int

    def __call__(self, dice: Dice) -> Hashable:
        return self.see(self.place)


def _gist(result: Any) -> Hashable:
    """Results have the same gist if a handler treats them alike."""
    if type(result) is Roll:
        return result.total, *sorted(result.faces)
    gist: Hashable = getattr(result, "gist", result)
    return gist


def _thresholds(chances: Sequence[float]) -> list[float]:
    """The last takes all that is left, whatever the rounding."""
    return [*accumulate(chances[:-1]), 1]


class Chance:
    """A rule, with the chances of its results once they are known. Equal rules share one."""

    def __init__(self, rule: Rule) -> None:
        self.rule, self.uses = rule, 0
        self.results: Sequence[Any] = ()
        self.shares: Sequence[float] = ()
        self._weights: Sequence[float] = ()

    def _ways(self) -> Sequence[tuple[Any, int]]:
        # Limit by estimated cost, never by the clock, so that a seed gives the same result.
        if gists := getattr(self.rule, "gists", None):
            return list(gists(_MOST_PRICE / 1e9))
        budget, examples = Budget(60, ""), dict[Hashable, Any]()
        budget.left = _MOST_PRICE

        def gist_of(dice: Dice) -> Hashable:
            result = self.rule(dice)
            examples[gist := _gist(result)] = result
            return gist

        return [(examples[gist], n) for gist, n in outcome_weights(gist_of, budget).items()]

    def draw(self, dice: Dice, random: Callable[[], float]) -> Any:
        if self._weights:
            return self.results[bisect(self._weights, random())]
        self.uses += 1
        if self.uses == TABULATE_AFTER and not isinstance(self.rule, Look):
            with suppress(LimitError):
                self.results, ways = zip(*self._ways(), strict=True)
                total = sum(ways)
                self.shares = [n / total for n in ways]
                self._weights = _thresholds(self.shares)
        return self.rule(dice)


class Branch:
    """A tree node. It has a `chance` to draw next, a `leaf`, or neither if it is unexplored."""

    __slots__ = ("chance", "children", "leaf", "parent", "result", "table", "visits", "weights")

    def __init__(self, parent: "Branch | None" = None, result: Any = None) -> None:
        self.parent, self.result, self.visits = parent, result, 0
        self.chance: Chance | None = None
        self.leaf: Any = None
        self.children: dict[Hashable, Branch] = {}
        self.table: Sequence[Branch] = ()
        """The furthest branches whose chances are known, so that one draw covers several rolls."""
        self.weights: Sequence[float] = ()

    def child(self, result: Any) -> "Branch":
        if (child := self.children.get(gist := _gist(result))) is None:
            child = self.children[gist] = Branch(self, result)
        return child

    def results(self, *, looks: bool) -> list[Any]:
        """The results on the path from here back to the root."""
        found, branch = [], self
        while (parent := branch.parent) and parent.chance:
            if looks or not isinstance(parent.chance.rule, Look):
                found.append(branch.result)
            branch = parent
        return found

    def _tabulate(self) -> None:
        """Make its table, and make again those above it that it was an end of."""
        branch: Branch | None = self
        while branch and (branch is self or branch.weights):
            branch.table, shares = zip(*branch._ends(1), strict=True)
            branch.weights, branch = _thresholds(shares), branch.parent

    def _ends(self, whole: float) -> Iterator[tuple["Branch", float]]:
        results, shares = (self.chance.results, self.chance.shares) if self.chance else ((), ())
        for child, share in zip(map(self.child, results), shares, strict=True):
            yield from child._ends(whole * share) if child.weights else [(child, whole * share)]

    def descend(self, dice: Dice, random: Callable[[], float]) -> "Branch":
        branch = self
        while chance := branch.chance:
            if branch.weights:
                branch = branch.table[bisect(branch.weights, random())]
                continue
            branch.visits += 1
            if branch.visits >= TABULATE_AFTER and chance.shares:
                branch._tabulate()
            branch = branch.child(chance.draw(dice, random))
        return branch


def _key(rule: Any) -> Hashable:
    if type(rule) is partial:
        return rule.func, *map(_key, rule.args), *rule.keywords.items()
    key: Hashable = rule
    return key


class Chances:
    def __init__(self) -> None:
        self._known: dict[Hashable, Chance] = {}

    def of(self, rule: Rule) -> Chance:
        try:
            return self._known.setdefault(_key(rule), Chance(rule))
        except TypeError:
            return Chance(rule)


def _faces(count: int, sides: int, purpose: str, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.roll(count, sides, purpose))


class Path(RecordingDice):
    """Dice for one run of a handler: they replay the results up to a branch, then roll afresh.

    With no `chances` the tree does not grow. That is for a run on everyone's records, which
    needs no looks.
    """

    def __init__(self, dice: Dice, branch: Branch, chances: Chances | None = None) -> None:
        super().__init__(dice)
        self._dice, self._chances, self.branch = dice, chances, branch
        self._known = branch.results(looks=chances is not None)

    def draw(self, rule: Rule) -> Any:
        if self._known:
            return self._known.pop()
        result = rule(self._dice)
        if self._chances:
            self.branch.chance, self.branch = self._chances.of(rule), self.branch.child(result)
        return result

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        faces: Sequence[int] = self.draw(partial(_faces, count, sides, purpose))
        return faces


def _banded(rule: Callable[[Dice], Roll], thresholds: Sequence[int], dice: Dice) -> _Banded:
    total = rule(dice).total
    return _Banded(total, bisect(thresholds, total) if thresholds else total)


class BranchingMode(SimulationMode):
    """Each whole result is one branch, however many dice it took. The dice are always a Path."""

    def judge(self, dice: Any, rule: Callable[[Dice], T], outcomes: Sequence[str]) -> T:
        result: T = dice.draw(rule)
        return result

    def roll(self, dice: Any, rule: Callable[[Dice], Roll]) -> Roll:
        return self.judge(dice, rule, ())

    def total(self, dice: Any, rule: Callable[[Dice], Roll], thresholds: Sequence[int]) -> int:
        return self.judge(dice, partial(_banded, rule, tuple(thresholds)), ()).total

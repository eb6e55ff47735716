"""Memoising a step for each way that its dice can fall.

A handler is deterministic given its records and dice results. So each step has a tree with a
branch for every result drawn, and the handler runs only to reach a new leaf.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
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
TABULATE_AFTER = 100
"""Visits after which a rule's exact chances are worth working out."""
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


class Branch:
    """A tree node. It has a `rule` to roll next, a `leaf`, or neither if it is unexplored."""

    __slots__ = (
        "children",
        "leaf",
        "odds",
        "parent",
        "result",
        "rule",
        "table",
        "visits",
        "weights",
    )

    def __init__(self, parent: "Branch | None" = None, result: Any = None) -> None:
        self.parent, self.result, self.visits = parent, result, 0
        self.rule: Rule | None = None
        self.leaf: Any = None
        self.children: dict[Hashable, Branch] = {}
        self.odds: Sequence[tuple[Branch, float]] = ()
        """The chance of each child, once worked out."""
        self.table: Sequence[Branch] = ()
        """The furthest branches whose chances are known, so that one draw covers several rolls."""
        self.weights: Sequence[float] = ()

    def child(self, result: Any) -> "Branch":
        """The branch for a result. Results share one if the handler treats them alike."""
        if type(result) is Roll:
            gist: Hashable = (result.total, *sorted(result.faces))
        else:
            gist = getattr(result, "gist", result)
        if (child := self.children.get(gist)) is None:
            child = self.children[gist] = Branch(self, result)
        return child

    def results(self, *, looks: bool) -> list[Any]:
        """The results on the path from here back to the root."""
        found, branch = [], self
        while parent := branch.parent:
            if looks or not isinstance(parent.rule, Look):
                found.append(branch.result)
            branch = parent
        return found

    def _tabulate(self, rule: Rule) -> None:
        # Limit by estimated cost, never by the clock, so that a seed gives the same result.
        with suppress(LimitError):
            if gists := getattr(rule, "gists", None):
                ways = [(self.child(each), n) for each, n in gists(_MOST_PRICE / 1e9)]
            else:
                budget = Budget(60, "")
                budget.left = _MOST_PRICE
                ways = [*outcome_weights(lambda dice: self.child(rule(dice)), budget).items()]
            total = sum(n for _, n in ways)
            self.odds = [(child, n / total) for child, n in ways]
        branch: Branch | None = self
        while branch and branch.odds:
            branch.table, chances = zip(*branch._ends(1), strict=True)
            # The last takes all that is left, whatever the rounding.
            branch.weights = [*accumulate(chances[:-1]), 1]
            branch = branch.parent

    def _ends(self, chance: float) -> Iterator[tuple["Branch", float]]:
        if not self.odds:
            yield self, chance
        for child, share in self.odds:
            yield from child._ends(chance * share)

    def descend(self, dice: Dice, random: Callable[[], float]) -> "Branch":
        branch = self
        while rule := branch.rule:
            if branch.weights:
                branch = branch.table[bisect(branch.weights, random())]
                continue
            branch.visits += 1
            if branch.visits == TABULATE_AFTER and not isinstance(rule, Look):
                branch._tabulate(rule)
            branch = branch.child(rule(dice))
        return branch


class Path(RecordingDice):
    """Dice for one run of a handler: they replay the results up to a branch, then roll afresh.

    One that does not grow the tree is for a run on everyone's records, which needs no looks.
    """

    def __init__(self, dice: Dice, branch: Branch, *, grows: bool) -> None:
        super().__init__(dice)
        self._dice, self._known, self._grows = dice, branch.results(looks=grows), grows
        self.branch = branch

    def draw(self, rule: Rule) -> Any:
        if self._known:
            return self._known.pop()
        result = rule(self._dice)
        if self._grows:
            self.branch.rule, self.branch = rule, self.branch.child(result)
        return result

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        faces: Sequence[int] = self.draw(lambda dice: tuple(dice.roll(count, sides, purpose)))
        return faces


class BranchingMode(SimulationMode):
    """Each whole result is one branch, however many dice it took. The dice are always a Path."""

    def judge(self, dice: Any, rule: Callable[[Dice], T], outcomes: Sequence[str]) -> T:
        result: T = dice.draw(rule)
        return result

    def roll(self, dice: Any, rule: Callable[[Dice], Roll]) -> Roll:
        return self.judge(dice, rule, ())

    def total(self, dice: Any, rule: Callable[[Dice], Roll], thresholds: Sequence[int]) -> int:
        def banded(source: Dice) -> _Banded:
            total = rule(source).total
            return _Banded(total, bisect(thresholds, total))

        return self.judge(dice, banded, ()).total

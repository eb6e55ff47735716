"""Odds by running the roller itself, for what algebra does not reach."""

from collections.abc import Callable
from fractions import Fraction

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.enumeration import Outcome, outcome_weights
from rollkeeper.chance.weights import tallied
from rollkeeper.dice import Dice
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.roller import Roller
from rollkeeper.dice.syntax import Chart, Node, Pool, Reroll, steps_of


class _FiniteRoller(Roller):
    """A roller whose every roll ends, so that all of them can be listed."""

    __slots__ = ("allowed", "cut", "depth")

    def __init__(
        self, dice: Dice, chart: Chart | None, depth: int, allowed: dict[object, list[int]]
    ) -> None:
        super().__init__(dice, "the odds", chart)
        self.depth = depth
        self.allowed = allowed
        self.cut = False

    def redraw(self, pool: Pool, count: int, reroll: Reroll) -> list[int]:
        if reroll.once:
            return self.draw(pool, count)
        # Rerolling until a face is gone is one roll of a die without that face.
        key = (pool.values, reroll.target.tests)
        if key not in self.allowed:
            self.allowed[key] = [value for value in pool.values if not reroll.target.fits(value)]
        values = self.allowed[key]
        return [values[face - 1] for face in self.dice.roll(count, len(values), self.purpose)]

    def may_explode(self, times: int) -> bool:
        self.cut |= times >= self.depth
        return times < self.depth


def enumerated(
    node: Node, chart: Chart | None, depth: int, budget: Budget
) -> tuple[dict[Number, int], Fraction]:
    """The weights of a tree's values, and the chance that no explosion was cut off."""
    return outcomes(lambda roller: roller.value(node), chart, depth, budget, steps_of(node))


def outcomes(
    use: Callable[[Roller], Outcome], chart: Chart | None, depth: int, budget: Budget, steps: int
) -> tuple[dict[Outcome, int], Fraction]:
    """As `enumerated`, for anything that can be read off a roller."""
    allowed: dict[object, list[int]] = {}

    def rule(dice: Dice) -> tuple[Outcome, bool]:
        roller = _FiniteRoller(dice, chart, depth, allowed)
        return use(roller), roller.cut

    found = outcome_weights(rule, budget, steps).items()
    weights = tallied((outcome, ways) for (outcome, _), ways in found)
    uncut = sum(ways for (_, cut), ways in found if not cut)
    return weights, Fraction(uncut, sum(weights.values()))

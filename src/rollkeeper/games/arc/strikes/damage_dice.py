"""A weapon that deals a roll of its own in place of its hits, as a vehicle's does."""

from fractions import Fraction

from rollkeeper.chance import expression_odds
from rollkeeper.dice import Dice, GivenDice, Roll, roll
from rollkeeper.dice.hit_chart import hit_chart
from rollkeeper.errors import LimitError, NeedsDiceError
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.plugin.values import frozen

PURPOSE = "the weapon's damage"
_SHARE = 0.05
"""The share of the time limit spent here. The rest goes on multipliers and formatting."""


def roll_damage(dice: Dice, expression: str, rules: ArcRules) -> Roll:
    chart = hit_chart(rules.hit_chart)
    return roll(expression, dice, dialect=rules.dialect, chart=chart, purpose=PURPOSE)


def dealt(rolled: Roll) -> int | None:
    """The damage that replaces the hits, or None for a misfire: a 1 on a single die."""
    return None if rolled.faces == (1,) else max(0, rolled.total)


@frozen
class DamageOdds:
    ways: dict[int, int]
    """Keyed by damage dealt."""
    misfires: int
    cut_off: Fraction

    @property
    def total(self) -> int:
        return sum(self.ways.values()) + self.misfires


def _misfire(expression: str, rules: ArcRules) -> tuple[int, int] | None:
    """If exactly one die is rolled: its sides, and the expression's total when it shows 1."""
    try:
        roll_damage(GivenDice(()), expression, rules)
        return None
    except NeedsDiceError as first:
        sides = first.sides
    try:
        return sides, roll_damage(GivenDice((1,)), expression, rules).total
    except NeedsDiceError:
        return None


def damage_odds(expression: str, rules: ArcRules, seconds: float) -> DamageOdds:
    chart = hit_chart(rules.hit_chart)
    try:
        odds = expression_odds(
            expression, dialect=rules.dialect, chart=chart, seconds=seconds * _SHARE
        )
    except LimitError:
        raise LimitError(
            f"Exact odds for damage of {expression[:40]} would pass the limit of about "
            f"{seconds:g} seconds of work: use fewer dice or sides."
        ) from None
    weights, misfires = odds.weights, 0
    if misfire := _misfire(expression, rules):
        sides, total = misfire
        misfires = sum(weights.values())
        weights = {each: ways * sides for each, ways in weights.items()}
        weights[total] -= misfires
    ways = {total: each for total, each in weights.items() if total > 0}
    ways[0] = sum(each for total, each in weights.items() if total <= 0)
    return DamageOdds(ways, misfires, odds.cut_off)

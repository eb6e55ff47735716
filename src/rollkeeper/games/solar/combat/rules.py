"""Rapid Fire, a volley's damage, and nonlethal damage."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

from rollkeeper.errors import LimitError
from rollkeeper.plugin.values import frozen

MOST_SHOTS = 10
_MOST_STEPS = 100_000


def rapid_fire_penalty(shots: int) -> int:
    """Added to the Difficulty of every shot, or taken off each roll of an opponent's."""
    return 2 * (shots - 1)


@frozen
class ShotOdds:
    landed: Mapping[int, Fraction]
    """The chance of hitting for each amount, unless it is blocked."""
    fumble: Fraction = Fraction(0)
    """The chance of a miss that gives the later shots a Negative Die."""


def damage_odds(
    shot: Callable[[int, int], ShotOdds],
    shots: int,
    vitality: int,
    blocks: int = 0,
    block: Fraction = Fraction(0),
) -> dict[int, Fraction]:
    """The chance of each total. `shot` is given how many shots and fumbles came before it.

    The target tries to block each hit while they have `blocks`, and succeeds with chance `block`.
    No further shot is rolled once they have lost their `vitality`.
    """
    ways, steps = {(0, blocks, 0): Fraction(1)}, 0
    for fired in range(shots):
        after: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
        for (dealt, left, fumbles), chance in ways.items():
            if fired and dealt >= vitality:
                after[dealt, 0, 0] += chance
                continue
            odds = shot(fired, fumbles)
            if (steps := steps + len(odds.landed)) > _MOST_STEPS:
                raise LimitError("The odds of that damage are too much work: fire fewer shots.")
            hits, stopped = sum(odds.landed.values(), Fraction(0)), block if left else 0
            spent, through = max(0, left - 1), chance * (1 - stopped)
            after[dealt, left, fumbles] += chance * (1 - hits - odds.fumble)
            after[dealt, left, fumbles + 1] += chance * odds.fumble
            after[dealt, spent, fumbles] += chance * hits * stopped
            for amount, share in odds.landed.items():
                after[dealt + amount, spent, fumbles] += through * share
        ways = {key: chance for key, chance in after.items() if chance}
    totals: dict[int, Fraction] = defaultdict(Fraction)
    for (dealt, _, _), chance in ways.items():
        totals[dealt] += chance
    return dict(sorted(totals.items()))


def after_damage(nonlethal: int, vitality: int, damage: int, *, lethal: bool) -> int:
    """Return the nonlethal damage after a blow. `vitality` is what they had before it.

    Vitality stops at 0, so lethal damage past that replaces nonlethal. Some nonlethal
    remains only while total lethal damage is less than full Vitality.
    """
    taken = min(damage, vitality)
    return max(0, nonlethal - (damage - taken)) if lethal else nonlethal + taken

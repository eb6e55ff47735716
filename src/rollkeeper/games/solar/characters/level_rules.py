"""When a Level is due, and its Improvement Rolls."""

from rollkeeper.dice import Dice
from rollkeeper.plugin.values import frozen

OUTCOMES = ("improved", "unchanged")
MOST_IMPROVED = 18
_ADVENTURES = (2, 3, 4, 5, 6, 8, 10, 12, 14)
"""For Levels 2 to 10."""


def adventures_for(level: int) -> int | None:
    """How many further adventures it takes to reach a Level. The rules begin at Level 2."""
    if level < 2:
        return None
    return _ADVENTURES[level - 2] if level <= 10 else _ADVENTURES[-1] + 2 * (level - 10)


@frozen
class ImprovementRoll:
    outcome: str
    face: int


def can_improve(score: int) -> bool:
    return score < MOST_IMPROVED


def improvement_roll(dice: Dice, score: int, purpose: str) -> ImprovementRoll:
    """A d20 above the full score raises it."""
    (face,) = dice.roll(1, 20, purpose)
    return ImprovementRoll("improved" if face > score else "unchanged", face)

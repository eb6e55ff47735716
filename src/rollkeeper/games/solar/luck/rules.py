"""The Luck Roll, Complications and the refresh between adventures."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from rollkeeper.chance import chances
from rollkeeper.dice import Dice
from rollkeeper.plugin.values import frozen

OUTCOMES = ("lucky", "unlucky")
HUMAN, MOST = 4, 6
COMPLICATION_CAP = 5


@frozen
class LuckRoll:
    outcome: str
    face: int | None
    before: int

    @property
    def luck(self) -> int:
        """The score after the roll."""
        return max(0, self.before - (self.outcome == "unlucky"))


def luck_roll(dice: Dice, luck: int, *, refuse: bool = False) -> LuckRoll:
    """Risk a point of Luck, or refuse and keep it."""
    if refuse:
        return LuckRoll("refused", None, luck)
    if luck <= 0:
        return LuckRoll("unlucky", None, luck)
    (face,) = dice.roll(1, 6, "the Luck Roll")
    return LuckRoll("lucky" if face <= luck else "unlucky", face, luck)


@cache
def lucky_chance(luck: int) -> Fraction:
    return chances(lambda dice: luck_roll(dice, luck).outcome).get("lucky", Fraction(0))


def refreshed(luck: int, original: int, curses: Sequence[int | None]) -> int:
    """Luck as an adventure begins. Each curse is a cap, or None to block the refresh."""
    caps = [luck if cap is None else cap for cap in curses]
    return min([original, *caps])

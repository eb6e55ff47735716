"""An opponent's own rolls."""

from rollkeeper.dice import Dice
from rollkeeper.games.solar.attributes.rules import D20, roll_d20
from rollkeeper.games.solar.house_rules import STANDARD, SolarRules

OUTCOMES = ("critical", "success", "failure", "fumble")
VITALITY_PER_HD = 4


def opponent_score(hd: int) -> int:
    """The score with which an opponent tests as a character does."""
    return 10 + hd


def threat_bonus(hd: int, level: int, rules: SolarRules) -> int:
    return hd - level if rules.weak_opponents_subtract else max(0, hd - level)


def threat(
    dice: Dice,
    hd: int,
    score: int,
    *,
    level: int = 1,
    positive: int = 0,
    negative: int = 0,
    rules: SolarRules = STANDARD,
) -> D20:
    """An opponent of `hd` hit dice tries to roll over a character's score."""
    bonus = threat_bonus(hd, level, rules)

    def read(face: int) -> str:
        if face == 20:
            return "critical"
        if face == 1:
            return "fumble"
        return "success" if face + bonus > score else "failure"

    return roll_d20(dice, read, positive - negative, rules)

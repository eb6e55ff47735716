"""Vehicles: Scale, armour, ramming, evading and critical hits."""

from rollkeeper.games.solar.attributes.rules import SUCCESSES
from rollkeeper.games.solar.gear.rules import ARMOR_POINTS

SCALES = ("personal", "vehicle", "starship", "space station")
"""Smallest first. Anyone on foot is of personal Scale."""
MANEUVERABILITY_CAPS = {"light": 16, "medium": 13, "heavy": 10}
CRITICALS = {
    1: ("breakdown", "failed communications"),
    2: ("electrics", "faulty electrics"),
    3: ("fire", "fire"),
    4: ("radiation", "radiation leak"),
}
"""The kind and name of the effect for each d6 face that the author's previews give."""
BREAKDOWNS = ("breakdown", "electrics", "fire", "radiation")
"""The kinds of effect that can be mended. The first does nothing by itself."""


def maneuverability_in(armor: str, maneuverability: int) -> int:
    return min(maneuverability, MANEUVERABILITY_CAPS.get(armor, maneuverability))


def is_easy_target(larger: int) -> bool:
    """Whether the attacker has a Positive Die."""
    return larger >= 2


def protection(armor: str, shields: int, larger: int) -> int:
    """What comes off the damage. Scale multiplies the armour, and not the shields."""
    return (ARMOR_POINTS.get(armor, 0) << larger) + shields


def ramming_damage(full_hull: int) -> int:
    return full_hull // 2


def evasion(outcome: str, difficulty: int) -> tuple[int, int]:
    """How much harder the enemy's attacks become, and how much their own."""
    if outcome in SUCCESSES:
        return difficulty, 0
    return difficulty if outcome == "hindered" else 0, difficulty

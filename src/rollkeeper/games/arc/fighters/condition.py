"""A fighter's dice after wounds, boosts and weapon."""

from rollkeeper import plugin as rk
from rollkeeper.dice.hit_chart import best_face
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES, MOST_SIDES
from rollkeeper.games.blows.condition import action_penalties, attack_effects
from rollkeeper.games.blows.records import WoundEffect


def _amount(effects: list[WoundEffect]) -> int:
    return sum(effect.amount or 0 for effect in effects)


def _within(fewest: int, sides: int) -> int:
    return max(fewest, min(MOST_SIDES, sides))


def dice_count(who: Fighter, item: Armament | None) -> int:
    return (item.dice if item else None) or who.count


def attack_sides(
    state: rk.State,
    who: Fighter,
    item: Armament | None = None,
    *,
    ranged: bool = False,
    limb: str = "",
) -> int:
    added = _amount(attack_effects(state, who, "boost", ranged=ranged, limb=limb))
    lost = _amount(attack_effects(state, who, "penalty", ranged=ranged, limb=limb))
    return _within(0, who.sides + (item.sides if item else 0) + added - lost)


def action_sides(state: rk.State, who: Fighter, item: Armament | None = None) -> int:
    """The sides for a roll other than an attack, such as a bandage or a non-attack spell."""
    sides = who.sides + (item.sides if item else 0)
    return _within(FEWEST_SIDES, sides - _amount(action_penalties(state, who)))


def dodge_sides(state: rk.State, who: Fighter) -> int:
    return _within(FEWEST_SIDES, (who.dodge or who.sides) - _amount(action_penalties(state, who)))


def dice_warning(state: rk.State, sides: int) -> str:
    if sides < FEWEST_SIDES:
        return "Too few sides are left to attack."
    if not best_face(state.rules_of(ArcRules).hit_chart, sides):
        return f"No face of a d{sides} scores a hit."
    return ""

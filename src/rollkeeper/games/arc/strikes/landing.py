"""An attack's damage and severity as a pure rule, for library use without a campaign."""

from rollkeeper.dice import Dice
from rollkeeper.games.arc.house_rules import STANDARD, ArcRules
from rollkeeper.games.arc.strikes.damage_dice import dealt, roll_damage
from rollkeeper.games.arc.strikes.rules import Attack, Strike, blow_in
from rollkeeper.games.criticals import severity_rules as rule
from rollkeeper.plugin.values import frozen


@frozen
class Landing:
    damage: int
    severity: int | None = None
    band: str | None = None


def land(dice: Dice, attack: Attack, struck: Strike, rules: ArcRules = STANDARD) -> Landing:
    """Roll any damage dice and a critical hit's severity. A failed attack or a misfire does 0."""
    if struck.outcome not in ("critical", "hit"):
        return Landing(0)
    base = dealt(roll_damage(dice, attack.damage, rules)) if attack.damage else struck.hits
    if base is None:
        return Landing(0)
    found = rule.impact(
        blow_in(attack), base + attack.bonus, rules,
        lambda: dice.roll(1, 100, "the severity")[0],
        critical=struck.outcome == "critical", conditions=len(struck.conditions),
        top_faces=struck.top_faces,
    )  # fmt: skip
    severity = found.severity
    return Landing(found.damage, severity, None if severity is None else rule.band(severity))

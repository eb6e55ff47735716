"""How bad a critical hit is."""

from collections.abc import Callable, Mapping
from dataclasses import field

from rollkeeper.games.blows.rules import Blow, blow_damage
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.plugin.values import frozen

BANDS = (
    (20, "nothing unusual"),
    (30, "minor"),
    (40, "grazed"),
    (50, "struck"),
    (60, "minor breakage"),
    (70, "severe breakage"),
    (80, "disabling"),
    (90, "debilitating"),
    (95, "possibly lethal"),
    (None, "almost certainly lethal"),
)
"""Each band with its highest severity."""


def band(severity: int) -> str:
    return next(name for top, name in BANDS if top is None or severity <= top)


def modifiers(blow: Blow, conditions: int, top_faces: int) -> dict[str, int]:
    """What is added to the d100, by reason."""
    reasons = {
        "two conditions": 10 * (conditions == 2),
        "all three conditions": 20 * (conditions == 3),
        "further top faces": 5 * max(0, top_faces - 1),
        "impaling": 10 * (blow.damage_type == "impaling" and not blow.fun),
        "vehicle weapon": 10 * max(0, blow.oversize),
        "sparring": -25 * blow.sparring,
    }
    return {reason: amount for reason, amount in reasons.items() if amount}


def has_criticals(rules: WoundRules) -> bool:
    return rules.criticals != "off"


def has_severity(rules: WoundRules) -> bool:
    """Whether criticals roll a d100 at all."""
    return rules.criticals == "full"


def multiplier(blow: Blow, critical: bool, severity: int | None) -> int:
    """`severity` is None for an ordinary hit, and for a critical under the simple rule."""
    if not critical:
        return 1
    if severity is None or blow.fun:
        return 2
    if blow.sparring:
        return 1
    tripled_from = 81 if blow.damage_type == "crushing" else 80
    return 3 if severity >= tripled_from else 2


def is_temporary(blow: Blow, severity: int | None) -> bool:
    return blow.is_harmless if severity is None else blow.fun


@frozen
class Impact:
    damage: int
    times: int
    face: int | None = None
    """The d100, where a severity was rolled."""
    added: Mapping[str, int] = field(default_factory=dict)
    severity: int | None = None


def impact(
    blow: Blow,
    base: int,
    rules: WoundRules,
    d100: Callable[[], int],
    *,
    critical: bool,
    conditions: int,
    top_faces: int,
    ruled: Callable[[int], int] = int,
) -> Impact:
    """Work out the damage, rolling severity for a critical hit. `ruled` may overrule that roll."""
    face, added, severity = None, {}, None
    critical = critical and has_criticals(rules)
    if critical and has_severity(rules):
        face, added = d100(), modifiers(blow, conditions, top_faces)
        severity = ruled(face + sum(added.values()))
    times = multiplier(blow, critical, severity)
    return Impact(blow_damage(blow, base, times), times, face, added, severity)

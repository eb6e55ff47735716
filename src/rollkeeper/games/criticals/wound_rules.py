"""What a critical hit leaves behind, by severity and damage type."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from rollkeeper.games.blows.rules import MINOR_BLEED, Blow, Scope
from rollkeeper.games.criticals.severity_rules import band, multiplier
from rollkeeper.plugin.values import frozen

_FATES = {"possibly lethal": "lives", "almost certainly lethal": "dies"}


@frozen
class Wound:
    name: str
    kind: Literal["penalty", "disabled", "bleeding", "severed"]
    until: Literal["turn", "attack", "healed", "bandaged", "ended"]
    sides: int = 0
    scope: Scope = "attacks"
    bleed: str = ""


@frozen
class Aftermath:
    wounds: tuple[Wound, ...]
    accidental_damage: int = 0
    """The real damage that a fun spell does."""
    fate: str = ""
    """For a wound that may kill: the default answer to whether the target lives."""


def _crushing(severity: int, limb_targeted: bool) -> tuple[Wound, ...]:
    if severity > 80:
        return (Wound("shattered bone", "penalty", "healed", 20),)
    if severity > 50:
        return (Wound("broken bone", "penalty", "healed", 10),)
    if severity > 30 and limb_targeted:
        return (Wound("hurt limb", "penalty", "healed", 5, "limb"),)
    if severity > 30:
        return (Wound("battered", "penalty", "healed", 2),)
    if severity > 20 and limb_targeted:
        return (Wound("numbed limb", "disabled", "turn", scope="limb"),)
    if severity > 20:
        return (Wound("knocked back", "penalty", "turn", 5, "melee"),)
    return ()


def can_sever(severity: int, damage_type: str) -> bool:
    return severity >= 50 and damage_type != "crushing"


def aftermath(
    blow: Blow, severity: int, hits: int, *, limb_targeted: bool, bleeds: bool, over_half: bool
) -> Aftermath:
    """`over_half` says that the damage was more than half the target's full HP."""
    if blow.fun:
        boggled = Wound("boggled", "penalty", "attack", hits // 2)
        return Aftermath(
            (boggled,) if severity > 40 and boggled.sides else (), hits // 3 if severity > 70 else 0
        )
    found = list(_crushing(severity, limb_targeted))
    if bleeds and blow.damage_type != "crushing":
        bleed = "2d6" if severity >= 80 else "1d6" if severity >= 50 else MINOR_BLEED
        found.append(Wound("bleeding", "bleeding", "bandaged", bleed=bleed))
    if can_sever(severity, blow.damage_type) and over_half:
        found.append(Wound("severed", "severed", "ended"))
    return Aftermath(tuple(found), fate=_FATES.get(band(severity), ""))


def of_a_vehicle(found: tuple[Wound, ...]) -> list[Wound]:
    """Adapt wounds to a vehicle: no bleeding, and the same penalties under other names."""
    names = {"broken bone": "heavy damage", "shattered bone": "crippling damage"}
    return [replace(w, name=names.get(w.name, w.name)) for w in found if w.kind != "bleeding"]


@lru_cache(maxsize=256)
def thresholds(blow: Blow, *, limb_targeted: bool, bleeds: bool) -> tuple[int, ...]:
    """The severities at which the multiplier or wounds change, for the worst possible blow."""

    def follows(severity: int) -> tuple[int, Aftermath]:
        return multiplier(blow, True, severity), aftermath(
            blow, severity, 100, limb_targeted=limb_targeted, bleeds=bleeds, over_half=True
        )

    return tuple(each for each in range(1, 101) if follows(each) != follows(each - 1))


def stops_bleeding(bleed: str, last_bled: int, hits: int) -> bool:
    return bleed == MINOR_BLEED or hits > last_bled

"""Guessing a weapon's kind from its name. Each game supplies its own numbers for the kind."""

import re
from dataclasses import replace
from typing import Literal

from rollkeeper.plugin.values import frozen

Size = Literal["small", "medium", "large"]
Use = Literal["", "throwable", "thrown", "bow", "loaded", "laser"]


@frozen
class Arm:
    damage_type: str
    size: Size
    use: Use = ""


_ARMS = {
    Arm("cutting", "small"): "knife knives hatchet shortsword sickle",
    Arm("impaling", "small"): "dagger dirk stiletto",
    Arm("cutting", "medium"): "sword longsword broadsword sabre saber scimitar cutlass katana "
    "machete blade axe battleaxe",
    Arm("cutting", "large"): "greatsword claymore greataxe halberd glaive scythe",
    Arm("crushing", "medium"): "club cudgel mace flail warhammer quarterstaff",
    Arm("crushing", "large"): "maul greatclub",
    Arm("impaling", "medium"): "rapier",
    Arm("impaling", "medium", "throwable"): "spear trident",
    Arm("impaling", "large"): "pike lance",
    Arm("impaling", "medium", "thrown"): "javelin",
    Arm("impaling", "medium", "bow"): "bow longbow shortbow",
    Arm("impaling", "medium", "loaded"): "pistol revolver handgun gun blaster crossbow",
    Arm("impaling", "large", "loaded"): "rifle carbine musket shotgun",
    Arm("impaling", "medium", "laser"): "laser",
}
_BY_NOUN = {noun: arm for arm, nouns in _ARMS.items() for noun in nouns.split()}
_SIZES: dict[str, Size] = {
    **dict.fromkeys(("small", "short"), "small"),
    **dict.fromkeys(("large", "great", "handed"), "large"),
    "medium": "medium",
}
_HARMLESS = {"toy", "broken", "glue", "nail", "grappling", "flare", "violin"}


def words_of(name: str) -> list[str]:
    """A name's words, ending at its main noun: "sword of dawn" is a sword, "sword oil" is not."""
    words = re.findall(r"[^\W\d_]+", re.split(r"[(,:]| of ", name.casefold())[0])
    return [] if _HARMLESS.intersection(words) else words


def arm_named(name: str) -> Arm | None:
    *before, noun = words_of(name) or [""]
    if (arm := _BY_NOUN.get(noun) or _BY_NOUN.get(noun.removesuffix("s"))) is None:
        return None
    if arm.use == "loaded":
        return replace(arm, use="laser") if "laser" in before else arm
    if "throwing" in before:
        arm = replace(arm, use="thrown")
    sizes = (_SIZES[word] for word in before if word in _SIZES and "one" not in before)
    return arm if arm.use == "bow" else replace(arm, size=next(sizes, arm.size))


def properties_of(arm: Arm) -> dict[str, object]:
    """The fields that every weapon has, in either game."""
    ranged = {"ranged": True} if arm.use not in ("", "throwable") else {}
    return {"damage_type": arm.damage_type, **ranged, **({arm.use: True} if arm.use else {})}

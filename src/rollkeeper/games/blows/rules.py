"""Limbs, damage types, and the damage that a blow does."""

from typing import Literal

from rollkeeper.plugin.values import frozen

LIMBS = ("right-arm", "left-arm", "right-leg", "left-leg", "head", "tail", "wing")
DAMAGE_TYPES = ("crushing", "cutting", "impaling")
MINOR_BLEED = "1"
Scope = Literal["attacks", "melee", "limb", "actions"]
"""Which rolls a penalty applies to. Only "actions" includes the dodge."""


@frozen
class Blow:
    """What matters about an attack once it has landed."""

    damage_type: str = "crushing"
    armor: int = 0
    sparring: bool = False
    fun: bool = False
    oversize: int = 0
    doubled: bool = False

    @property
    def is_harmless(self) -> bool:
        """Whether an ordinary hit does only temporary damage."""
        return self.fun or self.sparring


def blow_damage(blow: Blow, base: int, times: int) -> int:
    return max(0, base * times * (2 if blow.doubled else 1) - blow.armor)


def limb_words(limb: str) -> str:
    return limb.replace("-", " ")

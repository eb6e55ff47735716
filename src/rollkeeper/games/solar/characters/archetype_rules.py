"""The four archetypes, with the abilities that the author's previews describe."""

from typing import Literal

from rollkeeper.plugin.values import frozen, frozen_kw

Period = Literal["round", "encounter", "adventure"]
PERIODS: tuple[Period, ...] = ("round", "encounter", "adventure")
"""Shortest first. When one ends, so do those before it."""


@frozen_kw
class Ability:
    """An ability with no `uses` is always active."""

    name: str
    note: str = ""
    uses: int = 0
    per: Period = "adventure"
    each_level: bool = False
    """Whether `uses` is multiplied by Level."""

    def uses_at(self, level: int) -> int:
        return self.uses * level if self.each_level else self.uses


# The previews do not name these abilities, so the names are ours.
HARD_HITTER = Ability(name="Hard hitter", note="+1 damage in melee")
SECOND_WIND = Ability(name="Second wind", note="At 0 Vitality, regain 1d6 + Level", uses=1)
EVASION = Ability(
    name="Evasion",
    note="An attack against them takes a Negative Die",
    uses=1,
    per="encounter",
    each_level=True,
)
LUCKY_BREAK = Ability(name="Lucky break", note="Reroll a Luck Roll", uses=1, each_level=True)
HANDY = Ability(
    name="Handy", note="A repair has half its Difficulty; add Level to a vehicle repair in a fight"
)


def repair_difficulty(difficulty: int) -> int:
    """A repair's Difficulty for a Handy character."""
    return difficulty // 2


@frozen
class Archetype:
    primes: tuple[str, ...] = ()
    recovery: str = "1d6"
    abilities: tuple[Ability, ...] = ()
    extra_vitality: int = 0
    vitality_a_level: int = 1
    first_powers: int = 0

    def vitality_at(self, level: int, physique: int) -> int:
        return physique + self.extra_vitality + self.vitality_a_level * max(0, level - 1)

    def powers_at(self, level: int) -> int:
        return self.first_powers + max(0, level - 1) if self.first_powers else 0


NO_ARCHETYPE = Archetype()
ARCHETYPES = {
    "tough": Archetype(
        ("physique", "agility"),
        "1d6+2",
        (HARD_HITTER, SECOND_WIND),
        extra_vitality=2,
        vitality_a_level=2,
    ),
    "nimble": Archetype(("agility", "intellect"), "1d6+1", (EVASION, LUCKY_BREAK)),
    "smart": Archetype(("intellect", "agility"), abilities=(HANDY,)),
    "gifted": Archetype(("intellect", "willpower"), first_powers=3),
}

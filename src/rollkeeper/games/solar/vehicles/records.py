"""The party's vehicles, and the enemy's."""

from collections.abc import Set
from dataclasses import replace
from typing import ClassVar, Literal, Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.solar.gear.durability_rules import USUAL
from rollkeeper.games.solar.records import Being, Opponent
from rollkeeper.games.solar.vehicles import rules as rule
from rollkeeper.plugin.values import frozen_kw

System = Literal["Maneuverability", "Targeting"]


@frozen_kw
class Vehicle(Being, saved_as="vehicle"):
    maneuverability: int
    targeting: int
    scale: str = "vehicle"
    plating: str = ""
    """The weight of its armour."""
    shields: int = 0
    durability: int = USUAL
    destruction: int = 0
    crew: tuple[int, ...] = ()
    """Includes the pilot."""
    pilot: int | None = None

    health_word: ClassVar[str] = "Hull"
    role: ClassVar[Literal["foe", "shared"]] = "shared"
    added_by = "vehicle"
    is_vehicle = True
    plain_to_see = ("scale",)
    of_this_campaign = (*Being.of_this_campaign, "crew", "pilot")

    @property
    def aboard(self) -> tuple[int, ...]:
        return self.crew

    def cap(self, system: System) -> int:
        """The highest score with which a system can be worked."""
        if system == "Targeting":
            return self.targeting
        return rule.maneuverability_in(self.plating, self.maneuverability)

    def at_the_controls(self, state: rk.State) -> Being | None:
        """Its pilot, standing or not. An enemy vehicle is its own."""
        return state.maybe(Being, self.pilot if self.role == "shared" else self.id)

    def is_wrecked(self, state: rk.State) -> bool:
        return rk.is_down(state, self) or not state.now(self).durability

    def worn_armor(self, state: rk.State) -> str:
        """Armour carried as cargo does not protect the vehicle."""
        return ""

    def armor_against(self, state: rk.State, attack: DeclaredAttack | None = None) -> int:
        larger = scales_larger(state, attack) if attack else 0
        return rule.protection(self.plating, self.shields, larger)

    @property
    def armor_word(self) -> str:
        layers = {"armour": self.plating, "shields": self.shields}
        return " and ".join(word for word, there in layers.items() if there)

    def without(self, gone: Set[int]) -> Self | None:
        if gone.isdisjoint(self.crew):
            return self
        crew = tuple(each for each in self.crew if each not in gone)
        return replace(self, crew=crew, pilot=self.pilot if self.pilot in crew else None)


@frozen_kw
class EnemyVehicle(Vehicle, Opponent, saved_as="enemy vehicle"):
    """It acts as any opponent does, with its crew's Level for HD."""

    ranged: bool = True

    role = "foe"


def scales_larger(state: rk.State, attack: DeclaredAttack) -> int:
    """By how many Scales the target is larger than what attacks it."""
    sides = (state.maybe(Vehicle, each) for each in (attack.target, attack.vehicle))
    target, attacker = (rule.SCALES.index(each.scale) if each else 0 for each in sides)
    return max(0, target - attacker)

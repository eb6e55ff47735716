"""Command options that both games share, for adding combatants and weapons."""

from collections.abc import Mapping
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.games.blows.rules import DAMAGE_TYPES, LIMBS


class AddBody(rk.AddCombatant):
    helm: bool = rk.flag("Wears a helm, which a critical miss can knock askew.")
    heavy_armor: bool = rk.flag("Wears heavy armour, which a critical miss can lock.")
    hand: str = rk.choice("The limb that they attack with.", LIMBS, default="right-arm")

    def common(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("helm", "heavy_armor", "hand", "notes")}


class AddGear(rk.Action):
    """Properties of a weapon that wounds and critical misses depend on."""

    type: str | None = rk.choice(
        "The damage type. Default: crushing.", DAMAGE_TYPES, default=None, fold=False
    )
    ranged: bool = rk.flag("It attacks at a distance.")
    throwable: bool = rk.flag("A melee weapon that can fly out of the hand.")
    thrown: bool = rk.flag("It is thrown.")
    loaded: bool = rk.flag("It needs loading, and so can jam.")
    bow: bool = rk.flag("It is a bow.")
    laser: bool = rk.flag("A laser: it impales, and its wounds do not bleed.")
    shatterproof: bool = rk.flag("A melee critical miss cannot break it.")
    crafter: int | None = rk.number("Its maker's skill, as a die's sides.", 2, 1000, default=None)
    vehicle: int | None = rk.number(
        "A vehicle's weapon of this size category.", -20, 20, default=None
    )
    limb: str = rk.choice("The limb that wields it, if not the usual.", LIMBS, default="")

    @staticmethod
    def idle_on_weapon(given: Mapping[str, object], *, miss_tables: bool) -> set[str]:
        """The properties that nothing would read. One that is set stays, so it can be unset."""
        ranged = given.keys() & {"ranged", "thrown", "loaded", "bow", "laser"}
        idle = {"throwable", "shatterproof", "crafter"} if ranged else {"thrown", "loaded", "bow"}
        if "throwable" in given or not miss_tables:
            idle |= {"shatterproof", "crafter"}
        if "shatterproof" in given:
            idle.add("crafter")
        return idle - given.keys()

    def properties(self) -> dict[str, Any]:
        same = AddGear.fields.keys() - {"type", "ranged"}
        shoots = self.thrown or self.loaded or self.bow or self.laser
        return {
            "damage_type": self.type or ("impaling" if self.laser else "crushing"),
            "ranged": self.ranged or shoots,
            **{key: self[key] for key in same},
        }


BUILD = {
    "armor": rk.number("Points taken off each blow.", 0, rk.MOST_POINTS, default=0),
    "size": rk.number("Size category; a person is 0.", -20, 20, default=0),
}
DAMAGE_TYPE = rk.Editable("damage_type", AddGear.fields["type"])

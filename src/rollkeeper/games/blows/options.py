"""The options for what wounds and critical misses depend on."""

from typing import Any

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import choice, flag, number
from rollkeeper.games.blows.rules import DAMAGE_TYPES, LIMBS
from rollkeeper.play.editing.editable import Editable
from rollkeeper.play.roster.adding import MOST_POINTS, AddCombatant


class AddBody(AddCombatant):
    helm: bool = flag("Wears a helm, which a critical miss can knock askew.")
    heavy_armor: bool = flag("Wears heavy armour, which a critical miss can lock.")
    hand: str = choice("The limb that they attack with.", LIMBS, default="right-arm")

    def common(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("helm", "heavy_armor", "hand", "notes")}


class AddGear(Action):
    """Properties of a weapon that wounds and critical misses depend on."""

    type: str | None = choice(
        "The damage type. Default: crushing.", DAMAGE_TYPES, default=None, fold=False
    )
    ranged: bool = flag("It attacks at a distance.")
    throwable: bool = flag("A melee weapon that can fly out of the hand.")
    thrown: bool = flag("It is thrown.")
    loaded: bool = flag("It needs loading, and so can jam.")
    bow: bool = flag("It is a bow.")
    laser: bool = flag("A laser: it impales, and its wounds do not bleed.")
    shatterproof: bool = flag("A melee critical miss cannot break it.")
    crafter: int | None = number("Its maker's skill, as a die's sides.", 2, 1000, default=None)
    vehicle: int | None = number("A vehicle's weapon of this size category.", -20, 20, default=None)
    limb: str = choice("The limb that wields it, if not the usual.", LIMBS, default="")

    def properties(self) -> dict[str, Any]:
        same = AddGear.fields.keys() - {"type", "ranged"}
        shoots = self.thrown or self.loaded or self.bow or self.laser
        return {
            "damage_type": self.type or ("impaling" if self.laser else "crushing"),
            "ranged": self.ranged or shoots,
            **{key: self[key] for key in same},
        }


BUILD = {
    "armor": number("Points taken off each blow.", 0, MOST_POINTS, default=0),
    "size": number("Size category; a person is 0.", -20, 20, default=0),
}
DAMAGE_TYPE = Editable("damage_type", AddGear.fields["type"])

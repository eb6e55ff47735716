"""Armour, what a character can carry, and buying."""

from rollkeeper.dice import Dice
from rollkeeper.plugin.values import frozen

WEIGHTS = ("light", "medium", "heavy")
ARMOR_POINTS = {"light": 1, "medium": 2, "heavy": 3}
AGILITY_CAP = 13
STARTING_CREDITS = 2
PURCHASE_OUTCOMES = ("bought", "short")


def agility_in(armor: str, agility: int) -> int:
    return min(agility, AGILITY_CAP) if armor in ("medium", "heavy") else agility


def armor_hampers(armor: str, attribute: str, *, attacking: bool) -> bool:
    return armor == "heavy" and attribute == "agility" and not attacking


def load_hampers(load: int, physique: int, attribute: str) -> bool:
    return load > physique and attribute in ("physique", "agility")


@frozen
class Purchase:
    outcome: str
    face: int
    before: int

    @property
    def credits(self) -> int:
        """What they have after the roll, until the adventure ends."""
        return max(0, self.before - (self.outcome == "short"))


def purchase(dice: Dice, credits: int, modifier: int) -> Purchase:
    (face,) = dice.roll(1, 6, "the purchase")
    return Purchase("bought" if face + modifier <= credits else "short", face, credits)


UNARMED_DAMAGE = "1d3"
GUNS = {"pistol": "1d6", "rifle": "1d6+1"}
MELEE = {"small": "1d6-1", "medium": "1d6", "large": "1d6+1"}


def gun_fields(gun: str) -> dict[str, object]:
    return {"ranged": True, "loaded": True, "damage_type": "impaling", "damage": GUNS[gun]}

"""The Durability Roll."""

from rollkeeper.dice import Dice
from rollkeeper.errors import IllegalError
from rollkeeper.plugin.values import frozen

OUTCOMES = ("holds", "worn", "depleted")
USUAL, MOST = 3, 5


@frozen
class DurabilityRoll:
    outcome: str
    face: int
    before: int

    @property
    def durability(self) -> int:
        """The score after the roll."""
        return {"holds": self.before, "worn": self.before - 1, "depleted": 0}[self.outcome]


def durability_roll(dice: Dice, durability: int) -> DurabilityRoll:
    """Roll to see whether a resource wears down."""
    if not 1 <= durability <= MOST:
        raise IllegalError(f"Durability {durability} cannot be rolled: give 1 to {MOST}.")
    (face,) = dice.roll(1, 6, "the Durability Roll")
    if face <= durability:
        return DurabilityRoll("holds", face, durability)
    return DurabilityRoll("worn" if durability > 1 else "depleted", face, durability)

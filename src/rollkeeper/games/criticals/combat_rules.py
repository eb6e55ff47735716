"""What criticals and bandaging need from the game that uses them."""

from typing import Any, Protocol

from rollkeeper import plugin as rk
from rollkeeper.dice.rolls import Roll
from rollkeeper.games.blows.records import Body, DeclaredAttack


class CombatRules(Protocol):
    """A game adds one to its `parts` to use ARC's criticals."""

    energy: str
    """The pool that a burnout drains."""

    def dice(self, who: Body) -> int:
        """The (dice) in "(dice)d6"."""

    def attack(self, scene: rk.Scene, attack: DeclaredAttack) -> None:
        """Roll a whole attack and carry it out."""

    def roll_hits(self, scene: rk.Scene, attack: DeclaredAttack) -> int:
        """Roll the attack's hits afresh, with no dodge."""

    def stray_hits(self, scene: rk.Scene, attack: DeclaredAttack) -> int | None:
        """The hits of a fumbled attack that lands somewhere after all. None is a misfire."""

    def allows_dodge(self, scene: rk.Scene) -> bool: ...

    def dodge(self, scene: rk.Scene, who: Body) -> str:
        """Roll to avoid a blow that was meant for someone else: dodged, hit or critical."""

    def wear_out(self, scene: rk.Scene, item: Any) -> bool:
        """Break a weapon by the game's own rule. If False, the caller adds an effect instead."""
        return False

    def change_durability(self, scene: rk.Scene, who: rk.Combatant, item: Any, dice: str) -> bool:
        """False if the game has no Durability."""
        return False

    def strain(self, scene: rk.Scene) -> int:
        """The sides that a predicament costs."""

    def healing_dice(self, scene: rk.Scene, healer: Any) -> str: ...

    def tell_healing(self, scene: rk.Scene, healer: Any, roll: Roll, what: str) -> None: ...

    def needed_rule(self, scene: rk.Scene) -> str:
        """The house rule that has to be set before wounds count, if one does."""
        return ""


def combat_rules(scene: rk.Scene) -> CombatRules:
    return scene.game.part(CombatRules)  # type: ignore[type-abstract]

"""Putting wounds on by hand, and putting weapons back in use."""

from dataclasses import replace
from typing import Any, ClassVar

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import choice, expression, named, number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import effects_of
from rollkeeper.games.blows.records import Body, Weapon, WoundEffect
from rollkeeper.games.blows.rules import LIMBS, MINOR_BLEED
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.play.effects.verbs import AddEffect, choose_effect
from rollkeeper.play.roster.adding import find_owner, held_words
from rollkeeper.play.turns.acting import check_standing, spending_turn
from rollkeeper.wording import option

WOUND_KINDS = ("penalty", "disabled", "bleeding", "wide-open")
_OPTION_KINDS = {"sides": ("penalty",), "bleed": ("bleeding",), "limb": ("disabled", "penalty")}


class AddWound(AddEffect):
    verb = "effect"
    examples = (
        *AddEffect.examples,
        "effect Ogre crushed arm --kind disabled --limb right-arm",
        "effect Ogre winded --sides 5",
    )

    sides: int | None = number("A penalty of so many sides to attacks.", 1, 1000, default=None)
    limb: str = choice("The limb that is disabled, or has the penalty.", LIMBS, default="")
    bleed: str | None = expression("It bleeds this much each round.", default=None)

    def details(self, scene: Scene, who: Body) -> dict[str, Any]:
        kind = self.kind or ("penalty" if self.sides else "bleeding" if self.bleed else "condition")
        for key, kinds in _OPTION_KINDS.items():
            if self[key] and kind not in kinds:
                raise IllegalError(
                    option(key)
                    + f" is for an effect of kind {listed(kinds, 'or')}: give that "
                    + option("kind")
                    + ", or add each effect by itself."
                )
        details: dict[str, Any] = {}
        if kind == "penalty":
            details = {"amount": self.sides or 5, "scope": "limb" if self.limb else "attacks"}
        elif kind == "bleeding":
            scene.check(self.bleed or MINOR_BLEED)
            details = {"bleed": self.bleed or MINOR_BLEED, "until": "bandaged"}
        elif kind == "wide-open":
            details = {"until": "attacked"}
        return details | {
            "kind": kind,
            "limb": self.limb or (who.hand if kind == "disabled" else ""),
        }


class Recover(Action):
    """Spend a turn to pick up a dropped weapon."""

    verb, group, who, carries_on = "recover", "Play", "owner", True
    journal = "event"
    examples = ("recover Brann",)

    name: str = named("Who picks it up.", "combatant", positional=True)
    weapon: str | None = named(
        "Which, if there are several.", "item", positional=True, rest=True, default=None
    )

    def run(self, scene: Scene) -> None:
        who = scene.find(self.name, Combatant)
        check_standing(scene, who)
        # An older campaign's effect may still bear the name that the weapon had when it fell.
        fallen = [
            replace(effect, name=(scene.state.maybe(Weapon, effect.item) or effect).name)
            for effect in effects_of(scene.state, who, "dropped")
        ]
        typed = self.weapon and self.weapon.removeprefix("dropped ")
        dropped = choose_effect(scene, who, fallen, typed, "dropped weapon")
        with spending_turn(scene, who, attacks=False):
            scene.say(f"{who.name} spends a turn to recover the {dropped.name}.")
            scene.state.remove(dropped)


class Repair(Action):
    """Put a jammed, broken or lost weapon back in use."""

    verb, group, carries_on = "repair", "Play", True
    examples: ClassVar[tuple[str, ...]] = ("repair Kaylia pistol",)

    owner: str = named("Whose it is, or party.", "combatant", positional=True)
    item: str = named("The item.", "item", positional=True, rest=True)

    def run(self, scene: Scene) -> None:
        item = scene.find_item(find_owner(scene, self.owner), self.item, Weapon)
        troubles = [effect for effect in scene.state.all(WoundEffect) if effect.item == item.id]
        end_effects(scene, troubles)
        self.mend(scene, item, troubled=bool(troubles))

    def mend(self, scene: Scene, item: Any, *, troubled: bool) -> None:
        if not troubled:
            name = held_words(scene, item)
            raise IllegalError(
                f"{name} is in working order: there is nothing to repair.", field="item"
            )

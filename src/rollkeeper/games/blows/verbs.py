"""Commands to add a wound by hand, and to recover or repair a weapon."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import effects_of
from rollkeeper.games.blows.records import Body, Weapon, WoundEffect
from rollkeeper.games.blows.rules import LIMBS, MINOR_BLEED

_OPTION_KINDS = {"sides": ("penalty",), "bleed": ("bleeding",), "limb": ("disabled", "penalty")}


class AddWound(rk.AddEffect, rk.HasFormDefaults):
    verb = "effect"
    examples = (
        *rk.AddEffect.examples,
        "effect Ogre crushed arm --kind disabled --limb right-arm",
        "effect Ogre winded --sides 5",
    )

    sides: int | None = rk.number("A penalty of so many sides to attacks.", 1, 1000, default=None)
    limb: str = rk.choice("The limb that is disabled, or has the penalty.", LIMBS, default="")
    bleed: str | None = rk.expression("It bleeds this much each round.", default=None)

    option_kinds: ClassVar[Mapping[str, Collection[str]]] = _OPTION_KINDS
    """The kinds of effect that each option is for. With no kind, an option implies one."""

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        kind = given.get("kind")
        idle = [key for key, kinds in cls.option_kinds.items() if kind and kind not in kinds]
        return rk.FormDefaults(idle=idle)

    def details(self, scene: rk.Scene, who: Body) -> dict[str, Any]:
        kind = self.kind or ("penalty" if self.sides else "bleeding" if self.bleed else "condition")
        for key, kinds in _OPTION_KINDS.items():
            if self[key] and kind not in kinds:
                raise IllegalError(
                    rk.option(key)
                    + f" is for an effect of kind {rk.listed(kinds, 'or')}: give that "
                    + rk.option("kind")
                    + ", or add each effect by itself."
                )
        details: dict[str, Any] = {}
        if kind == "penalty":
            details = {"amount": self.sides or 5, "scope": "limb" if self.limb else "attacks"}
        elif kind == "bleeding":
            details = {
                "bleed": scene.checked_damage(self.bleed or MINOR_BLEED),
                "until": "bandaged",
            }
        elif kind == "wide-open":
            details = {"until": "attacked"}
        return details | {
            "kind": kind,
            "limb": self.limb or (who.hand if kind == "disabled" else ""),
        }


class Recover(rk.Action):
    """Spend a turn to pick up a dropped weapon."""

    verb, group, who, carries_on = "recover", "Play", "owner", True
    journal = "event"
    examples = ("recover Brann",)

    name: str = rk.named("Who picks it up.", "combatant", positional=True)
    weapon: str | None = rk.named(
        "Which, if there are several.", "item", positional=True, rest=True, default=None
    )

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, rk.Combatant)
        rk.check_standing(scene, who)
        # Use the weapon's current name: in an older campaign the effect may have a stale one.
        fallen = [
            replace(effect, name=(scene.state.maybe(Weapon, effect.item) or effect).name)
            for effect in effects_of(scene.state, who, "dropped")
        ]
        typed = self.weapon and self.weapon.removeprefix("dropped ")
        dropped = rk.choose_effect(scene, who, fallen, typed, "dropped weapon")
        with rk.spending_turn(scene, who, attacks=False):
            scene.say(f"{who.name} spends a turn to recover the {dropped.name}.")
            scene.state.remove(dropped)


class Repair(rk.Action):
    """Put a jammed, broken or lost weapon back in use."""

    verb, group, carries_on = "repair", "Play", True
    tends_own = True
    examples: ClassVar[tuple[str, ...]] = ("repair Kaylia pistol",)

    owner: str = rk.named("Whose it is, or party.", "combatant", positional=True)
    item: str = rk.named("The item.", "item", positional=True, rest=True)

    def run(self, scene: rk.Scene) -> None:
        item = scene.find_item(rk.find_owner(scene, self.owner), self.item, Weapon)
        troubles = [effect for effect in scene.state.all(WoundEffect) if effect.item == item.id]
        troubles = [effect for effect in troubles if scene.seat.gm or not effect.secret]
        rk.end_effects(scene, troubles)
        self.mend(scene, item, troubled=bool(troubles))

    def mend(self, scene: rk.Scene, item: Any, *, troubled: bool) -> None:
        if not troubled:
            name = rk.held_words(scene, item)
            raise IllegalError(
                f"{name} is in working order: there is nothing to repair.", field="item"
            )

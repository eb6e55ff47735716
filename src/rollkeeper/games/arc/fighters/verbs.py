"""ARC's additions to the heal, rest and effect commands."""

from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.arc.strikes.rules import MOST_SIDES
from rollkeeper.games.blows.records import Body
from rollkeeper.games.blows.verbs import AddWound
from rollkeeper.games.criticals.bleeding import healers_roll


class HealByHits(rk.Heal):
    """In ARC, with no amount, the healer rolls their dice and the hits heal."""

    verb = "heal"
    examples = (*rk.Heal.examples, "heal Ogre --by Brann")

    def by_roll(self, scene: rk.Scene, who: Fighter, healer: Fighter) -> None:
        with rk.spending_turn(scene, healer, attacks=False):
            hits = healers_roll(scene, healer, "the healing")
            scene.report_numbers(who, healed=rk.restore_pool(scene, who, self.to, hits))


class RestForEnergy(rk.Rest):
    """In ARC all EP come back."""

    verb = "rest"


class AddBoost(AddWound):
    """In ARC a boost adds sides to attacks, as a penalty takes them."""

    verb = "effect"
    examples = (*AddWound.examples, "effect Brann blessed --add-sides 5 --rounds 3")

    add_sides: int | None = rk.number(
        "A boost of so many sides to attacks.", 1, MOST_SIDES, default=None, fold=False
    )

    option_kinds = {
        **AddWound.option_kinds,
        "limb": (*AddWound.option_kinds["limb"], "boost"),
        "add-sides": ("boost",),
    }

    def details(self, scene: rk.Scene, who: Body) -> dict[str, Any]:
        if not (self.add_sides or self.kind == "boost"):
            return super().details(scene, who)
        if self.kind not in (None, "boost") or self.bleed or (self.add_sides and self.sides):
            raise IllegalError(
                "A boost only adds sides: give "
                + rk.option("add-sides")
                + " in an effect of its own."
            )
        scope = "limb" if self.limb else "attacks"
        amount = self.add_sides or self.sides or 5
        return {"kind": "boost", "amount": amount, "scope": scope, "limb": self.limb}

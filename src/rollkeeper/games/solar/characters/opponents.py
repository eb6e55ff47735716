"""Adding opponents."""

from collections.abc import Mapping, Sequence

from rollkeeper import plugin as rk
from rollkeeper.games.blows.options import AddBody
from rollkeeper.games.solar.attributes.rules import MOST_SCORE
from rollkeeper.games.solar.attributes.threat_rules import VITALITY_PER_HD
from rollkeeper.games.solar.characters.creating import idle_on_body
from rollkeeper.games.solar.records import Being, Opponent


def tell_entering(scene: rk.Scene, added: Sequence[Being], figures: str, private: str) -> None:
    enters = "enter" if len(added) > 1 else "enters"
    unseen = " unseen" if added[0].hidden else ""
    lead = f"{rk.listed([who.name for who in added])} {enters}{unseen}"
    rk.tell_entering(scene, added, lead, figures, private)


class AddOpponent(AddBody, rk.Copyable, rk.HasFormDefaults):
    """Add an opponent, or several alike."""

    verb, group = "opponent", "Roster"
    caption, button = "New opponent", "Add opponent"
    journal = "event"
    examples = (
        'opponent "Rust Hound" --hd 3',
        "opponent Raider --hd 1 --count 4 --hidden",
        "opponent Scout --like Void --in Ambush",
    )

    hd: int = rk.number("Their hit dice.", 0, MOST_SCORE, unless="like")
    vitality: int | None = rk.number(
        "Full Vitality. Default: 4 a HD.", 1, rk.MOST_POINTS, default=None, worked_out=True
    )
    damage: str = rk.expression("Their damage roll.", default="1d6", fold=False, damage=True)
    ranged: bool = rk.flag("They attack at a distance.")
    side: str = rk.text(
        "Their side. Allies and friends are with the party, and bystanders neutral.",
        rk.NAME_LIMIT,
        default="opponents",
        fold=True,
    )
    count: int = rk.number("How many to add, numbered.", 1, 100, default=1, fold=False)
    hidden: bool = rk.flag(
        "Players know nothing of them until you " + rk.if_typed("set hidden off.", "reveal them."),
        fold=False,
    )

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        return rk.FormDefaults(idle=idle_on_body(state))

    def run(self, scene: rk.Scene) -> None:
        damage = scene.checked_damage(self.damage)
        vitality = self.vitality or max(1, VITALITY_PER_HD * self.hd)
        same = ("hd", "ranged", "side", "hidden")
        added = rk.add_combatants(
            scene, Opponent, self.name, self.count,
            health=vitality, max_health=vitality, **{key: self[key] for key in same},
            damage=damage, **self.common(),
        )  # fmt: skip
        tell_entering(scene, added, f"{self.hd} HD, Vitality {vitality}", f"damage {damage}")

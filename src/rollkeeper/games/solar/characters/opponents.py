"""Opponents."""

from rollkeeper.engine.actions.fields import NAME_LIMIT, expression, flag, number, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.games.blows.options import AddBody
from rollkeeper.games.solar.attributes.rules import MOST_SCORE
from rollkeeper.games.solar.attributes.threat_rules import VITALITY_PER_HD
from rollkeeper.games.solar.records import Opponent
from rollkeeper.model.names import listed
from rollkeeper.play.encounters.preparing import Copyable
from rollkeeper.play.roster.adding import MOST_POINTS, add_combatants, tell_entering
from rollkeeper.wording import if_typed


class AddOpponent(AddBody, Copyable):
    """Add an opponent, or several alike."""

    verb, group = "opponent", "Roster"
    caption, button = "New opponent", "Add opponent"
    journal = "event"
    examples = (
        'opponent "Rust Hound" --hd 3',
        "opponent Raider --hd 1 --count 4 --hidden",
        "opponent Scout --like Void --in Ambush",
    )

    hd: int = number("Their hit dice.", 0, MOST_SCORE, unless="like")
    vitality: int | None = number(
        "Full Vitality. Default: 4 a HD.", 1, MOST_POINTS, default=None, worked_out=True
    )
    damage: str = expression("Their damage roll.", default="1d6", fold=False)
    ranged: bool = flag("They attack at a distance.")
    side: str = text(
        "Their side. Allies and friends are with the party, and bystanders neutral.",
        NAME_LIMIT,
        default="opponents",
        fold=True,
    )
    count: int = number("How many to add, numbered.", 1, 100, default=1, fold=False)
    hidden: bool = flag(
        "Players know nothing of them until you " + if_typed("set hidden off.", "reveal them."),
        fold=False,
    )

    def run(self, scene: Scene) -> None:
        scene.check(self.damage)
        vitality = self.vitality or max(1, VITALITY_PER_HD * self.hd)
        same = ("hd", "damage", "ranged", "side", "hidden")
        added = add_combatants(
            scene, Opponent, self.name, self.count,
            health=vitality, max_health=vitality, **{key: self[key] for key in same},
            **self.common(),
        )  # fmt: skip
        enters = "enter" if self.count > 1 else "enters"
        lead = f"{listed([who.name for who in added])} {enters}{' unseen' if self.hidden else ''}"
        figures = f"{self.hd} HD, Vitality {vitality}"
        tell_entering(scene, added, lead, figures, f"damage {self.damage}")

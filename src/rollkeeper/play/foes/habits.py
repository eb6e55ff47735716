"""Giving a side or a foe a habit."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import choice, named, named_group
from rollkeeper.engine.actions.groups import find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.habits import side_key
from rollkeeper.model.names import fold, listed
from rollkeeper.model.records import Combatant
from rollkeeper.wording import option

WORDS = {
    "anyone": "anyone",
    "weakest": "the weakest",
    "attacker": "whoever hit them last",
    "target": "a named target",
}
TACTICS = choice(
    "Whom those with no habit attack: any standing enemy, or the one with the least health left.",
    ("random", "weakest"),
    default="random",
)


class SetHabit(Action):
    """Say whom a side or a foe attacks, when the referee or a forecast plays them.

    A side's habit also holds for those who join it later. No player is told.
    """

    verb, group = "habit", "Roster"
    caption, button = "A habit", "Save"
    journal = "untold"
    examples = ("habit opponents weakest", "habit Ogre target Brann")

    name: str = named_group("A side, or some foes.", positional=True, label="Who")
    attacks: str = choice(
        "Anyone, the weakest, whoever hit them last, or a named target.",
        tuple(WORDS),
        positional=True,
    )
    target: str | None = named("The named target.", "combatant", positional=True, default=None)

    def run(self, scene: Scene) -> None:
        if (self.attacks == "target") != bool(self.target):
            raise IllegalError(
                "Give a " + option("target") + " with that habit, and with no other.",
                field="target",
            )
        state, members = scene.state, find_group(scene, self.name, Combatant)
        target = scene.find(self.target, Combatant) if self.target else None
        how, keys = str(target.id) if target else self.attacks, [str(who.id) for who in members]
        habits = {key: each for key, each in state.play.habits.items() if key not in keys}
        if all(fold(who.side) == fold(self.name) for who in members):
            keys = [side_key(members[0])]
        state.update(state.play, habits=habits | dict.fromkeys(keys, how))
        scene.keep_secret()
        whom = target.name if target else WORDS[self.attacks]
        scene.say(f"{listed([who.name for who in members], most=4)} will attack {whom}.")

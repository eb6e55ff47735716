"""Saying how a side stands to the party."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import choice, named
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model import prepared
from rollkeeper.model.names import fold, pick
from rollkeeper.model.records import Combatant, Stance
from rollkeeper.model.sides import STANCE_WORDS, members_by_side
from rollkeeper.seats.knowledge import is_only_a_name

MEANINGS = {
    "party": "They fight beside the players",
    "foes": "They fight the party, together with its other foes",
    "neutral": "No turn, and nobody's target unless picked",
    "alone": "They fight every other side",
}


class SetStance(Action):
    """Say how a side stands: with the party, against it, neutral, or alone.

    Turns, default targets, groups, companions, rests, clearing and forecasts all go by it.
    """

    verb, group = "side", "Roster"
    caption, button = "A side's stance", "Save"
    examples = ("side opponents neutral", "side raiders alone")

    side: str = named("The side, or someone who has none.", "side", positional=True)
    stance: Stance = choice("How it stands.", tuple(MEANINGS), positional=True)

    def run(self, scene: Scene) -> None:
        state = scene.state
        sides = members_by_side(state.all(Combatant) + state.departed())
        waiting = (who.side for _, who in prepared.models(state).values() if who.side)
        names = {fold(name): name for name in (*waiting, *sides)}
        name = pick(self.side, list(names.values()), str, "side", "add someone first")
        members = sides.get(name, [])
        bare = any(is_only_a_name(state, who) for who in members)
        for who in members:
            # Give a sideless combatant a side, so that its stance survives their renaming.
            if not who.side and who.role != "shared":
                state.update(who, side=name)
        state.update(state.play, stances=state.play.stances | {fold(name): self.stance})
        # A side that players have never seen has a name that may give the plot away.
        if all(who.hidden for who in members) or (bare and self.stance == "neutral"):
            scene.keep_secret()
        scene.say(f"The side {name} is now {STANCE_WORDS[self.stance]}.")
        scene.report(side=name, stance=self.stance)

"""Marking someone as retired or dead."""

from rollkeeper.engine.actions.action import TakesFaces
from rollkeeper.engine.actions.fields import flag, named
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.model.condition import fate_of, is_dead
from rollkeeper.model.records import Combatant
from rollkeeper.play.effects.effects import bring_back, die
from rollkeeper.play.waiting.answers import settle_hits
from rollkeeper.play.waiting.lapsing import depart


class Retire(TakesFaces):
    """Mark someone as retired or dead.

    Their sheet is kept, and calls, groups and turns pass them by.
    """

    verb, group, carries_on = "retire", "Roster", True
    tends_own = True
    caption, button = "Dead or retired", "Save"
    journal = "event"
    examples = ("retire Fhet --dead", "retire Fhet --back")

    name: str = named("Who.", "combatant", positional=True, rest=True, also=("departed",))
    dead: bool = flag("They have died.")
    back: bool = flag("They come back into play.")

    def run(self, scene: Scene) -> None:
        who, state = scene.find(self.name, Combatant, departed=True), scene.state
        fate = "" if self.back else "dead" if self.dead else "retired"
        if self.back and self.dead:
            raise UnreadableError("They cannot both die and come back: choose one.", field="back")
        if fate_of(state, who) == fate:
            raise IllegalError(f"{who.name} is {fate or 'in play'} already: name someone else.")
        if not self.back:
            settle_hits(scene, {who.id})
        if self.back:
            bring_back(scene, who)
        elif self.dead:
            die(scene, who, f"{scene.referee if scene.seat.gm else 'their player'}'s word")
        elif is_dead(state, who):
            raise IllegalError(f"{who.name} is dead: bring them back first.")
        else:
            scene.say(f"{who.name} retires.")
            depart(scene, who, "retired")
        scene.report(departed=fate)

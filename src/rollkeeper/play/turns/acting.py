"""Acting in a turn."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model import condition
from rollkeeper.model.records import Combatant
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.text import sentence
from rollkeeper.wording import worded

UNARMED = "unarmed"
"""The weapon name for an attack without one."""


def check_standing(scene: Scene, who: Combatant) -> None:
    if not condition.is_down(scene.state, who):
        return
    if not scene.seat.gm and scene.rules.no_game_master:
        raise IllegalError(f"{who.name} is down: heal or rest them first.")
    if not scene.seat.gm:
        raise IllegalError(f"{who.name} is down: only {scene.referee} can let them act.")
    scene.mode.acts_while_down(who)
    scene.remark(f"{who.name} is down, and acts by leave of {scene.referee}.", about=who)


def tell_idle(scene: Scene, who: Combatant, why: str) -> None:
    """Say that they make no attack. Why may be a secret."""
    if not scene.mode.simulated:
        scene.say(f"{who.name} makes no attack.", about=who)
        if why:
            scene.tell_referee(sentence(worded(why, options=str, commands=str)))


@contextmanager
def spending_turn(scene: Scene, who: Combatant | None, *, attacks: bool = True) -> Iterator[None]:
    """Wrap an action, then end their next-turn effects. Those that it adds last until the next."""
    spent = ("turn", "attack") if attacks else ("turn",)
    waiting = [e for e in scene.state.effects(who) if e.until in spent] if who else []
    yield
    end_effects(scene, waiting)
    if who and not scene.mode.simulated and scene.state.play.turn == who.id:
        scene.state.update(scene.state.play, acted=True)

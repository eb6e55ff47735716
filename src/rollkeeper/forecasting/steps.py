"""The steps of a simulated fight, shared by PlainFight and MemoisedFight."""

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.records import Combatant
from rollkeeper.play.harm.health import hurt
from rollkeeper.play.turns.rounds import end_turn, pass_round, take_up_turn
from rollkeeper.play.waiting.answers import settle_all


class SimulationMode(Mode):
    simulated = True


def play_turn(scene: Scene, who: int, foe: int) -> None:
    state = scene.state
    take_up_turn(scene, state.get(Combatant, who))
    game_of(state).take_turn(scene, state.get(Combatant, who), state.get(Combatant, foe))
    settle_all(scene)
    end_turn(scene)


def play_round(scene: Scene) -> None:
    pass_round(scene)
    settle_all(scene)


def play_fall(scene: Scene, who: int) -> None:
    """Take someone's last point of health, so that any rule that revives them runs."""
    hurt(scene, scene.state.get(Combatant, who), 1)
    settle_all(scene)

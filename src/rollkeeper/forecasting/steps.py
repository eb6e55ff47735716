"""The steps of a simulated fight, shared by PlainFight and MemoisedFight.

Each takes a scene, and the ids of those who take the step.
"""

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.records import Combatant
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.harm.health import hurt
from rollkeeper.play.turns.rounds import end_turn, pass_round, take_up_turn
from rollkeeper.play.waiting.answers import settle_all


class SimulationMode(Mode):
    simulated = True


def open_turn(scene: Scene, who: int) -> None:
    take_up_turn(scene, scene.state.get(Combatant, who))


def close_turn(scene: Scene, *_: int) -> None:
    settle_all(scene)
    end_turn(scene)


def play_turn(scene: Scene, who: int, foe: int) -> None:
    state = scene.state
    open_turn(scene, who)
    if not scene.game.part(Forecasting).unable(state, actor := state.get(Combatant, who)):
        game_of(state).take_turn(scene, actor, state.get(Combatant, foe))
    close_turn(scene)


def play_shot(scene: Scene, who: int, foe: int, gunner: int) -> None:
    """One attack in the turn of a combatant with a crew."""
    if attack := scene.game.part(Forecasting).crew_attack:
        attack(scene, *(scene.state.get(Combatant, each) for each in (who, gunner, foe)))
    settle_all(scene)


def play_round(scene: Scene, *_: int) -> None:
    pass_round(scene)
    settle_all(scene)


def play_fall(scene: Scene, who: int) -> None:
    """Take someone's last point of health, so that any rule that revives them runs."""
    hurt(scene, scene.state.get(Combatant, who), 1)
    settle_all(scene)

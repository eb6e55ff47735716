"""The steps of a simulated fight, shared by PlainFight and MemoisedFight."""

from collections.abc import Mapping, Sequence

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen
from rollkeeper.model.records import Combatant
from rollkeeper.play.harm.health import hurt
from rollkeeper.play.turns.rounds import end_turn, pass_round, take_up_turn
from rollkeeper.play.waiting.answers import settle_all


@frozen
class SimulationMode(Mode):
    weapons: Mapping[int, tuple[str, ...]]
    """Weapon names by combatant id, the best first."""

    simulated = True

    def weapons_of(self, who: Combatant) -> Sequence[str]:
        return self.weapons.get(who.id, ())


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

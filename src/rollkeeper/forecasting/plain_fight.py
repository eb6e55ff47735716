"""Where a simulated fight is played: what any way of playing one offers, and the plain way."""

from typing import Protocol

from rollkeeper.dice import Dice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting.lineup import Lineup
from rollkeeper.forecasting.steps import SimulationMode, play_round, play_turn
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.seats.visibility import GAME_MASTER


class Fight(Protocol):
    left: list[int]
    """Each member's health, less temporary damage."""
    fallen: list[int]
    """Those who have gone down since this was last emptied."""

    def reset(self) -> None: ...

    def begin_round(self) -> None: ...

    def turn(self, who: int, foe: int) -> None: ...


class PlainFight:
    """Every step is the real handler, on the whole campaign."""

    def __init__(self, lineup: Lineup, dice: Dice) -> None:
        self._lineup, self._dice = lineup, dice
        self._ids = [who.id for who in lineup.members]
        self._mode = SimulationMode(dict(zip(self._ids, lineup.preferences, strict=True)))

    def reset(self) -> None:
        state = self._lineup.state
        self._scene = Scene(Draft(state), GAME_MASTER, RecordingDice(self._dice), mode=self._mode)
        self._standing = dict(enumerate(self._lineup.members))
        self.left = [who.health - who.temporary for who in self._lineup.members]
        self.fallen: list[int] = []

    def _look(self) -> None:
        state = self._scene.state
        for place, who in list(self._standing.items()):
            who = state.now(who)
            self.left[place] = who.health - who.temporary
            if is_down(state, who):
                self.fallen.append(place)
                del self._standing[place]
                # Nobody gets up again, so their wounds need no more dice.
                for effect in state.effects(who):
                    if effect.kind != "dead":
                        state.remove(effect)

    def begin_round(self) -> None:
        play_round(self._scene)
        self._look()

    def turn(self, who: int, foe: int) -> None:
        play_turn(self._scene, self._ids[who], self._ids[foe])
        self._look()

"""The ways to run a handler. A scene hands each roll to its mode, so one handler serves all."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from rollkeeper.dice import Dice, Roll
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.frozen import frozen
from rollkeeper.model.names import pick
from rollkeeper.model.records import Combatant

T = TypeVar("T")


class Mode:
    """Ordinary play: dice are thrown, and every result stands."""

    wants_odds: ClassVar[bool] = False
    simulated: ClassVar[bool] = False
    """Nobody reads the narration, and every question takes its default."""
    overruled = False
    """The latest outcome was the game master's, and not that of its dice."""
    outcomes_only = False
    """The odds are for a button, so damage need not be worked out."""

    def judge(self, dice: RecordingDice, rule: Callable[[Dice], T], outcomes: Sequence[str]) -> T:
        return rule(dice)

    def roll(self, dice: RecordingDice, rule: Callable[[Dice], Roll]) -> Roll:
        return rule(dice)

    def total(
        self, dice: RecordingDice, rule: Callable[[Dice], Roll], thresholds: Sequence[int]
    ) -> int:
        return rule(dice).total

    def ruling(self, part: str, name: str, *, peek: bool = False) -> Any:
        """The game master's overruling of this result, or None."""
        return None

    def ruled_outcome(self, part: str, outcomes: Sequence[str]) -> str | None:
        ruling = self.ruling(part, "outcome")
        return ruling and pick(ruling, outcomes, str, "outcome of that roll")

    def rely_on(self, key: str, value: object) -> None:
        return

    def recall(self, key: str, value: T) -> T:
        return value

    def acts_while_down(self, who: Combatant) -> None:
        return


PLAY = Mode()


class OddsAnswered(Exception):
    """Stops a handler at its first roll, when only the odds were asked for."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


@frozen
class OddsMode(Mode):
    """Nothing is rolled. The handler stops at its first roll with OddsAnswered."""

    outcomes_only: bool = False

    wants_odds = True

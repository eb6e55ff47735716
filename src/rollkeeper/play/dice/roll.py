"""Rolling any expression."""

from rollkeeper import dice as notation
from rollkeeper.engine.actions.action import Action, BlindRoll
from rollkeeper.engine.actions.fields import choice, expression, number
from rollkeeper.engine.scene import odds_answers
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnreadableError

SEEDS = (0, 10**18 - 1)


class Notated(Action):
    dialect: str | None = choice(
        "Whose reading wins where tools disagree. Default: the house rule.",
        tuple(notation.DIALECTS),
        default=None,
        fold=True,
    )

    def _warnings(self, scene: Scene, *texts: str) -> Answer:
        """The parser's warnings about ambiguous notation."""
        dialect = self.dialect or scene.rules.dialect
        found = [each for text in texts for each in notation.parse(text, dialect).warnings]
        found = list(dict.fromkeys(found))
        return Answer(
            tuple(f"Warning: {each}" for each in found), {"warnings": found} if found else {}
        )


class RollDice(Notated, BlindRoll):
    """Roll any dice expression. In a campaign it goes into the log.

    Words after # say what the roll is for.
    """

    verb, group, who, standalone = "roll", "Dice", "anyone", True
    caption, button = "Roll dice", "Roll"
    lead = "Tap dice to add them, or type any expression."
    examples = ("roll 4d6kh3", 'roll "1d20+5 # to climb"', "roll 2d6 --faces 3,4")
    reports = {"total": (int, "The total."), "reading": (str, "How the expression was read.")}

    expression: str = expression("The dice.", positional=True, rest=True, label="Dice")
    seed: int | None = number(
        "Makes the roll repeatable, and keeps it out of the log.", *SEEDS, default=None, gm=True
    )

    @property
    def saves(self) -> bool:
        return super().saves and self.seed is None

    def _odds(self, scene: Scene) -> Answer:
        title, warnings = f"{self.expression} for the roll", self._warnings(scene, self.expression)
        odds = odds_answers.of_totals(title, scene.odds_of(self.expression))
        return Answer(odds.lines + warnings.lines, odds.result | warnings.result, odds.blocks)

    def run(self, scene: Scene) -> None:
        scene.dialect = self.dialect
        if self.seed is not None:
            if self.faces is not None:
                raise UnreadableError("Give a seed or faces, not both.")
            scene.dice = RecordingDice(notation.RandomDice(self.seed))
        scene.give_odds(lambda: self._odds(scene))
        roll = scene.roll(self.expression, "the roll")
        total = scene.ruled_total(self.expression, roll.total)
        purpose = f" ({roll.comment})" if roll.comment else ""
        dice = f"{roll.detail} = {total}"
        data = {"dice": dice, "purpose": roll.comment} if roll.comment else {}
        scene.say(dice + purpose, "roll", about=None, public=None, **data)
        scene.report(total=total, reading=roll.reading)
        scene.tell(self._warnings(scene, self.expression))

"""The chance of a test, by score and Difficulty."""

from collections.abc import Mapping
from fractions import Fraction

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.attributes.d20_rolls import ExtraDice, odds_of
from rollkeeper.games.solar.attributes.records import Attempt
from rollkeeper.games.solar.attributes.rules import MOST_SCORE, OUTCOMES

_SCORE = rk.Field("number", "", low=0, high=MOST_SCORE)


class ScoreGrid(ExtraDice, rk.ChanceGrid):
    """For test, scores go against Difficulties."""

    verb = "grid"
    examples = (
        "grid test --positive 1",
        "grid test --rows 8-14 --columns 0,2,4 --outcome hindered",
    )

    roll: str = rk.choice("Which roll.", ("test",), positional=True)

    def run(self, scene: rk.Scene) -> None:
        if self.roll != "test" and (self.positive or self.negative):
            raise IllegalError("Positive and Negative Dice are for grid test: leave them out.")
        super().run(scene)

    def tabulation(self) -> rk.Tabulation:
        if self.roll == "test":
            return rk.Tabulation(("score", "Difficulty"), ("3-18", "0-6"), OUTCOMES, self._tests)
        return super().tabulation()

    def _tests(self, scene: rk.Scene, rows: list[str], columns: list[str]) -> rk.Cells:
        def cell(score: str, difficulty: str) -> Mapping[str, Fraction]:
            attempt = Attempt(
                entry=0, attribute="", score=_SCORE.read("rows", score),
                difficulty=_SCORE.read("columns", difficulty),
                positive=self.positive, negative=self.negative,
            )  # fmt: skip
            return odds_of(scene, attempt)

        return {(row, column): cell(row, column) for row in rows for column in columns}

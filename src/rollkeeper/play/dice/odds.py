"""The odds of expressions."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice
from math import isqrt

from rollkeeper.chance import Distribution, simulate
from rollkeeper.dice.source_text import notation_of
from rollkeeper.engine.actions.fields import choice, expression, number
from rollkeeper.engine.scene.answer import Grid, percent
from rollkeeper.engine.scene.odds_answers import bars, fraction, of_totals, rounded
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.play.dice.roll import SEEDS, Notated
from rollkeeper.wording import option

MOST_COMPARED = 6
_PERCENTILES = (5, 25, 50, 75, 95)
# Neither a label, as in 1d6[vs undead], nor the comma of 1,000 separates anything.
_BETWEEN = re.compile(r"\[[^\[\]]*\]|\d,\d{3}\b|(,)|\s(vs\.?|versus)(?=\s)", re.IGNORECASE)
_LEAD = r"""(?:[-+*/x(){},.\s0-9"']|floor|ceil|round|abs|min|max|adv|dis)"""
_STARTS_WITH_DICE = re.compile(rf"{_LEAD}*d(?:[0-9%({{]|f\b)")
_STARTS_WITH_NUMBER = re.compile(rf"{_LEAD}*[0-9]")
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_TOTALS = (-(10**15), 10**15)


def _separates(left: str, right: str, *, comma: bool) -> bool:
    """Whether a comma or a vs ends an expression, and is no part of it or of its comment."""
    before, after = notation_of(left), notation_of(right)
    if _has_comment(left):
        # In "1d20 # save vs poison" and "1d20 # attack vs 15" the vs is only a word.
        number = _STARTS_WITH_NUMBER.fullmatch(after) and _has_comment(right)
        return bool(number or _STARTS_WITH_DICE.match(after))
    if not comma:
        return True
    in_brackets = sum(map(before.count, "({")) > sum(map(before.count, ")}"))
    starts = _STARTS_WITH_DICE.match(after) or _STARTS_WITH_NUMBER.match(after)
    return bool(before and starts and not in_brackets)


def _has_comment(text: str) -> bool:
    """Whether it has a # outside its labels, which cuts off all that is added to it."""
    return not notation_of(text + "\0").endswith("\0")


def _pieces(typed: str) -> Iterator[str]:
    start = 0
    for mark in _BETWEEN.finditer(typed):
        left, right = typed[start : mark.start()], typed[mark.end() :]
        if mark.lastindex and _separates(left, right, comma=bool(mark[1])):
            yield left.strip()
            start = mark.end()
    yield typed[start:].strip()


def _compared(typed: str) -> dict[str, str]:
    """The expressions between each vs or comma, by label. Duplicates get numbered labels."""
    pieces = islice(_pieces(typed), MOST_COMPARED + 1)
    # After a #, a typed line keeps its quotation marks.
    texts = [quoted[2] if (quoted := _QUOTED.fullmatch(each)) else each for each in pieces]
    if len(texts) > MOST_COMPARED:
        raise LimitError(f"At most {MOST_COMPARED} expressions can be compared: drop some.")
    return {
        f"{text} ({texts[:place].count(text) + 1})" if text in texts[:place] else text: text
        for place, text in enumerate(texts)
    }


class ShowOdds(Notated):
    """Give the exact odds of a dice expression, or compare several."""

    verb, group, who, writes, standalone = "odds", "Dice", "anyone", False, True
    examples = (
        "odds 4d6kh3",
        "odds 2d6 vs 1d12 --at-least 10",
        "odds 3d6! --format svg",
        "odds 8d6!kh3 --simulate 20000",
    )
    reports = {
        "odds": (dict[str, str], "Each total, with its chance."),
        "mean": (str, "As a fraction."),
        "variance": (str, "As a fraction."),
        "percentiles": (dict[str, int], "The totals at 5, 25, 50, 75 and 95%."),
        "at_least": (str, "With `--at-least`: that chance."),
        "compared": (list[Json], "These keys for each further expression."),
    }

    expression: str = expression(
        "The dice. Put vs or a comma between several.", positional=True, rest=True, label="Dice"
    )
    at_least: int | None = number("Give the chance of this total or more.", *_TOTALS, default=None)
    at_most: int | None = number("Give the chance of this total or less.", *_TOTALS, default=None)
    depth: int = number("How often each die may explode.", 0, 1000, default=9)
    simulate: int | None = number("Estimate from so many trials instead.", 1, 10**7, default=None)
    seed: int | None = number("Makes a simulation repeatable.", *SEEDS, default=None)
    format: str | None = choice("Print a chart or a table to save.", ("svg", "csv"), default=None)

    def run(self, scene: Scene) -> None:
        texts = _compared(self.expression)
        if self.seed is not None and self.simulate is None:
            raise UnreadableError(
                "Exact odds take no seed: leave it out, or add " + option("simulate") + "."
            )
        scene.dialect, scene.seconds = self.dialect, scene.seconds / len(texts)
        found = {label: self._odds(scene, text) for label, text in texts.items()}
        views = [
            {"expression": texts[label], **self._tell(scene, label, odds)}
            for label, odds in found.items()
        ]
        scene.report(**views[0])
        if len(found) > 1:
            scene.report(compared=self._compare(scene, found, views))
        scene.tell(self._warnings(scene, *texts.values()))
        scene.show(self._summary(found))
        scene.show(*(bars(text, odds) for text, odds in found.items()))
        if self.format:
            from rollkeeper.chance import charts

            write = charts.svg_chart if self.format == "svg" else charts.csv_text
            scene.narration.document = write(found)

    def _odds(self, scene: Scene, text: str) -> Distribution:
        if self.simulate is None:
            return scene.odds_of(text, self.depth)
        return simulate(
            text,
            trials=self.simulate,
            seed=self.seed,
            dialect=scene.dialect or scene.rules.dialect,
            chart=scene.rules.chart,
            seconds=scene.seconds,
        )

    def _tell(self, scene: Scene, text: str, odds: Distribution) -> Json:
        answer = of_totals(text, odds)
        for line in answer.lines:
            scene.say(line)
        view = {
            **answer.result,
            "variance": fraction(odds.variance),
            "percentiles": {str(each): odds.percentile(each) for each in _PERCENTILES},
        }
        for key, total, chance_of in (
            ("at_least", self.at_least, odds.at_least),
            ("at_most", self.at_most, odds.at_most),
        ):
            if total is not None:
                chance = chance_of(total)
                scene.say(f"{key.replace('_', ' ').capitalize()} {total}: {percent(chance)}.")
                view[key] = fraction(chance)
        return view

    def _compare(
        self, scene: Scene, found: dict[str, Distribution], views: list[Json]
    ) -> list[Json]:
        """Narrate every pair. Return, for JSON, how the first compares with each of the others."""
        first, compared = next(iter(found)), list[Json]()
        for one, other in combinations(found, 2):
            versus = found[one].compare(found[other])
            scene.say(
                f"{one} against {other}: higher {percent(versus.higher)}, equal "
                f"{percent(versus.equal)}, lower {percent(versus.lower)}."
            )
            if one == first:
                shares = {k: fraction(v) for k, v in versus._asdict().items()}
                compared.append({**views[len(compared) + 1], "first_is": shares})
        return compared

    def _summary(self, found: dict[str, Distribution]) -> Grid:
        headers = ("Dice", "Mean", "Deviation", *(f"{each}%" for each in _PERCENTILES))
        rows = tuple(
            (
                text,
                rounded(odds.mean),
                rounded(Fraction(isqrt(int(odds.variance * 10**8)), 10**4)),
                *(str(odds.percentile(each)) for each in _PERCENTILES),
            )
            for text, odds in found.items()
        )
        return Grid("", headers, rows)

"""Odds over many rolls: how long a resource lasts, and how Luck runs down."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from rollkeeper import plugin as rk
from rollkeeper.chance import chances
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.durability import resource_of, step_odds
from rollkeeper.games.solar.luck.luck_rolls import luck_of
from rollkeeper.games.solar.luck.rules import luck_roll, lucky_chance

Scores = Mapping[int, Fraction]
MOST_ROLLS = 200


def _after(scores: Scores, step: Callable[[int], Scores]) -> dict[int, Fraction]:
    merged: dict[int, Fraction] = defaultdict(Fraction)
    for score, chance in scores.items():
        for following, share in step(score).items():
            merged[following] += chance * share
    return merged


class Lasts(rk.Action):
    """Give the odds of how many Durability Rolls it takes to deplete a resource."""

    verb, who = "lasts", "owner"
    caption, button = "How long it lasts", "Show"
    writes, standalone = False, True
    examples = ("lasts 3", "lasts Kaylia pistol --rolls 10")

    owner: str = rk.named(
        "Whose it is, party, or a score.", "combatant", bare=True, positional=True
    )
    item: str | None = rk.named("The resource.", "item", positional=True, rest=True, default=None)
    rolls: int = rk.number("How many rolls to list.", 1, MOST_ROLLS, default=20)

    def run(self, scene: rk.Scene) -> None:
        _, score = resource_of(scene, self.owner, self.item)
        step, odds = cache(step_odds), {}
        left: dict[int, Fraction] = {score: Fraction(1)}
        for roll in range(1, self.rolls + 1):
            left = _after(left, step)
            odds[str(roll)] = left.pop(0, Fraction(0))
        odds["more"] = sum(left.values(), Fraction(0))
        # Each score is kept until one roll fails it, which takes 1/p rolls on average.
        mean = sum((1 / (1 - step(each)[each]) for each in range(1, score + 1)), Fraction(0))
        scene.say(
            f"Durability {score} is depleted after {rk.decimal(mean)} rolls on average, and "
            f"outlasts {rk.counted(self.rolls, 'roll')} {rk.percent(odds['more'])} of the time."
        )
        scene.report(odds=rk.fractions(odds), mean=rk.fraction(mean))
        scene.show(
            rk.Bars("Depleted on roll", {key: chance for key, chance in odds.items() if chance})
        )


@cache
def _luck_step(luck: int) -> Scores:
    return chances(lambda dice: luck_roll(dice, luck).luck)


def _mean(scores: Scores, of: Callable[[int], Fraction]) -> Fraction:
    return sum((chance * of(score) for score, chance in scores.items()), Fraction(0))


class Rundown(rk.Action):
    """Give the odds of how Luck runs down over an adventure's Luck Rolls."""

    verb, who = "rundown", "owner"
    caption, button = "How Luck runs down", "Show"
    writes, standalone = False, True
    examples = ("rundown 4", "rundown Kaylia --rolls 10")

    name: str = rk.named("Whose Luck, or a score.", Character, bare=True, positional=True)
    rolls: int = rk.number("How many Luck Rolls.", 1, MOST_ROLLS, default=6)

    def run(self, scene: rk.Scene) -> None:
        _, luck = luck_of(scene, self.name)
        scores: Scores = {luck: Fraction(1)}
        lucky, rows = [], []
        for roll in range(1, self.rolls + 1):
            lucky.append(_mean(scores, lucky_chance))
            scores = dict(sorted(_after(scores, _luck_step).items()))
            left = rk.decimal(_mean(scores, Fraction))
            rows.append(
                (str(roll), rk.chance_cell(lucky[-1]), left, rk.chance_cell(scores.get(0, 0)))
            )
        mean = _mean(scores, Fraction)
        scene.say(
            f"Of {rk.counted(self.rolls, 'roll')} from Luck {luck}, {rk.decimal(sum(lucky))} are "
            f"lucky on average, and {rk.decimal(mean)} Luck is left."
        )
        scene.report(
            odds=rk.fractions(scores),
            mean=rk.fraction(mean),
            lucky=[rk.fraction(chance) for chance in lucky],
        )
        scene.show(
            rk.Grid("", ("Roll", "Lucky", "Mean Luck after", "Out of Luck"), tuple(rows)),
            rk.number_bars("Luck at the end", scores),
        )

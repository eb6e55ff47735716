"""The Attribute Test, with Powerful Opponent and Positive and Negative Dice."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from rollkeeper.dice import Dice
from rollkeeper.games.solar.house_rules import STANDARD, SolarRules
from rollkeeper.plugin.values import frozen

ATTRIBUTES = ("physique", "agility", "intellect", "willpower")
OUTCOMES = ("critical", "success", "hindered", "failure", "fumble")
"""Best first."""
MOST_SCORE = 99
SUCCESSES = ("critical", "success")
PUSHABLE = ("hindered", "failure")
SANITY_LOSS = ("1d3", "1d6-1", "1d6", "2d6")
"""From the mildest shock to the worst."""


@frozen
class D20:
    """A d20 roll and its outcome. `face` is the one kept out of `faces`."""

    outcome: str
    face: int
    faces: tuple[int, ...]

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def gist(self) -> str:
        """Forecasts merge rolls with the same gist: only the outcome affects what follows."""
        return self.outcome


def read_face(face: int, score: int, difficulty: int, rules: SolarRules) -> str:
    if face == 20:
        return "fumble"
    if face > score:
        return "failure"
    if face == score and rules.exact_score_beats_difficulty:
        return "critical"
    if face <= difficulty:
        return "hindered"
    return "critical" if face == score else "success"


def _worth(outcome: str, face: int) -> tuple[int, int]:
    """A low face can fail, so dice are ranked by outcome before face."""
    return -OUTCOMES.index(outcome), face


def roll_d20(dice: Dice, read: Callable[[int], str], edge: int, rules: SolarRules) -> D20:
    """Roll a d20 and its extra dice. `edge` is Positive Dice less Negative Dice."""
    extra = abs(edge) if rules.stack_dice else min(abs(edge), 1)
    faces = tuple(dice.roll(1 + extra, 20, "the test"))
    keep = max if edge > 0 else min
    face = keep(faces, key=lambda each: _worth(read(each), each)) if extra else faces[0]
    return D20(read(face), face, faces)


@frozen
class AllShowing:
    face: int

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        return [self.face] * count


def kept_odds(rule: Callable[[Dice], D20], edge: int) -> dict[D20, Fraction]:
    """The chance that each face is the one kept, with the outcome that `rule` gives it.

    Stacked dice have too many combinations to enumerate. Rank the faces, least preferred first.
    Of n dice, the kth face is kept when all are among the first k, but not the first k - 1.
    """
    judged = [rule(AllShowing(face)) for face in range(1, 21)]
    judged.sort(key=lambda d20: _worth(d20.outcome, d20.face), reverse=edge < 0)
    n = len(judged[0].faces)
    return {d20: Fraction(k**n - (k - 1) ** n, 20**n) for k, d20 in enumerate(judged, 1)}


def attribute_test(
    dice: Dice,
    score: int,
    *,
    difficulty: int = 0,
    positive: int = 0,
    negative: int = 0,
    rules: SolarRules = STANDARD,
) -> D20:
    """Roll under a score and over a Difficulty."""
    return roll_d20(
        dice, lambda face: read_face(face, score, difficulty, rules), positive - negative, rules
    )


def powerful_opponent(hit_dice: Iterable[int], level: int) -> int:
    """The Difficulty that opponents give: only the strongest counts."""
    return max(0, max(hit_dice, default=0) - level)

"""The tree that an expression is read into, the same for every dialect, and its limits."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple, TypeAlias, final

from rollkeeper.dice.arithmetic import Number
from rollkeeper.errors import IllegalError, LimitError

MAX_CHARACTERS = 1_000
MAX_NESTING = 50
MAX_DICE = 10_000
MAX_SIDES = 1_000_000

Chart: TypeAlias = Callable[[int], int]
# A comparison and its number. "top" and "bottom" stand in until the die's sides are known.
Test: TypeAlias = tuple[str, Number]
TOP: Test = ("top", 0)
BOTTOM: Test = ("bottom", 0)

# Mirrored, because partial fixes the left operand.
_MIRRORED = {
    "=": operator.eq,
    "<": operator.gt,
    "<=": operator.ge,
    ">": operator.lt,
    ">=": operator.le,
    "top": operator.eq,
    "bottom": operator.eq,
}


class Target:
    """The values that a modifier acts on: those that pass any one of the tests."""

    __slots__ = ("fits", "tests")

    def __init__(self, *tests: Test) -> None:
        self.tests = tests
        self.fits: Callable[[Number], bool]
        if len(tests) == 1:
            self.fits = partial(_MIRRORED[tests[0][0]], tests[0][1])
        else:
            # Folded together, so that hundreds of tests cost a die no more than three.
            equal = {n for sign, n in tests if sign not in ("<", ">")}
            below = max((n for sign, n in tests if sign in ("<", "<=")), default=-inf)
            above = min((n for sign, n in tests if sign in (">", ">=")), default=inf)
            self.fits = lambda value: value in equal or not below <= value <= above

    def covers(self, values: Sequence[int]) -> bool:
        if not (self.fits(values[0]) and self.fits(values[-1])):
            return False
        # The answer can only change beside a test's number, which spares a million-sided die.
        places = (find(values, n) for _, n in self.tests for find in (bisect_left, bisect_right))
        return all(self.fits(v) for at in places for v in values[max(at - 1, 0) : at + 1])

    def on(self, values: Sequence[int]) -> "Target":
        """This target for a die that shows these values."""
        if TOP not in self.tests and BOTTOM not in self.tests:
            return self
        known = {TOP: ("=", values[-1]), BOTTOM: ("=", values[0])}
        return Target(*[known.get(test, test) for test in self.tests])


@final
class Keep(NamedTuple):
    """Picks the `high` highest, the `low` lowest and all that fit, then keeps or drops those."""

    keeps: bool
    high: int = 0
    low: int = 0
    target: Target | None = None


@final
class Reroll(NamedTuple):
    target: Target
    once: bool


@final
class Explode(NamedTuple):
    """Each extra die goes through `rerolls` before it counts or explodes in its turn."""

    target: Target
    once: bool = False
    compounds: bool = False
    penalty: int = 0
    rerolls: tuple[Reroll, ...] = ()


class Clamp(NamedTuple):
    bound: int
    is_minimum: bool

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.is_minimum else min(value, self.bound)


class Count(NamedTuple):
    success: Target
    failure: Target | None = None
    others_fail: bool = False  # every die that is no success takes one off
    of_failures: bool = False  # what is counted is called a failure
    deducts: bool = False  # each of those failures is worth -1
    others_add: bool = False  # and every other die is worth its face

    def score(self, value: Number) -> int:
        if self.deducts:
            return -1 if self.success.fits(value) else int(value) if self.others_add else 0
        if self.others_fail:
            return 1 if self.success.fits(value) else -1
        return self.success.fits(value) - (self.failure is not None and self.failure.fits(value))

    def retargeted(self, change: Callable[[Target], Target]) -> "Count":
        failure = self.failure and change(self.failure)
        return self._replace(success=change(self.success), failure=failure)


class Hits:
    """Score each die by the chart that the caller passes in."""


Modifier: TypeAlias = Keep | Reroll | Explode | Clamp
Scoring: TypeAlias = Count | Hits | None

# What faces 1, 2, 3 ... are worth on dice that do not show their own number.
FATE = (-1, 0, 1)
TENS = (10, 20, 30, 40, 50, 60, 70, 80, 90, 0)


def values_of(sides: int, worth: tuple[int, ...]) -> Sequence[int]:
    """What each face of a die is worth, ascending."""
    return tuple(sorted(worth)) if worth else range(1, sides + 1)


@final
class Pool(NamedTuple):
    """Like dice and their modifiers. `end` is where the term stops in the text."""

    size: int
    sides: int
    worth: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    scoring: Scoring
    end: int

    @property
    def values(self) -> Sequence[int]:
        return values_of(self.sides, self.worth)


class Computed(NamedTuple):
    """A pool whose number of dice or of sides is itself rolled, as in (2d4)d8."""

    size: "Node"
    sides: "Node"
    pattern: Pool

    def pool(self, size: Number, sides: Number) -> Pool:
        pool = self.pattern._replace(size=size // 1, sides=sides // 1)
        check_dice(pool.size, pool.sides)
        values = pool.values
        modifiers = tuple(
            check_ends(_on(each, values), values) if isinstance(each, Reroll | Explode) else each
            for each in pool.modifiers
        )
        scoring = pool.scoring
        if isinstance(scoring, Count):
            scoring = scoring.retargeted(lambda target: target.on(values))
        return pool._replace(modifiers=modifiers, scoring=scoring)


def _on(modifier: Reroll | Explode, values: Sequence[int]) -> Reroll | Explode:
    if isinstance(modifier, Explode) and modifier.rerolls:
        rerolls = tuple(each._replace(target=each.target.on(values)) for each in modifier.rerolls)
        modifier = modifier._replace(rerolls=rerolls)
    return modifier._replace(target=modifier.target.on(values))


class Group(NamedTuple):
    """Members that are kept or counted by their totals, or die by die when `spread`."""

    members: tuple["Node", ...]
    modifiers: tuple[Keep, ...]
    scoring: Count | None
    spread: bool = False


@final
class Chain(NamedTuple):
    """Operations applied from left to right. Flat, so that a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class FunctionCall(NamedTuple):
    function: str
    argument: "Node"


Node: TypeAlias = Number | Pool | Computed | Group | Chain | FunctionCall


class Expression(NamedTuple):
    """A text that has been read. The notation stops at `end`, and the comment follows it.

    In `text`, an x that multiplies has become *.
    `plain` is the number of dice, their sides and the bonus, where it is no more than that.
    """

    text: str
    comment: str
    has_dice: bool
    dialect: str
    tree: Node
    end: int
    needs_chart: bool
    plain: tuple[int, int, int] | None
    warnings: tuple[str, ...] = ()

    def check_chart(self, chart: Chart | None) -> None:
        if self.needs_chart and chart is None:
            raise IllegalError("Scoring hits takes a hit chart: pass one in, or leave out hits.")


def steps_of(node: Node) -> int:
    """How many modifiers and operations one roll of a tree goes through."""
    if isinstance(node, Pool):
        return len(node.modifiers) + (node.scoring is not None)
    if isinstance(node, Computed):
        return 1 + sum(map(steps_of, node))
    if isinstance(node, Group):
        return len(node.modifiers) + sum(1 + steps_of(member) for member in node.members)
    if isinstance(node, Chain):
        return steps_of(node.first) + sum(1 + steps_of(term) for _, term in node.rest)
    return 1 + steps_of(node.argument) if isinstance(node, FunctionCall) else 0


def check_dice(size: int, sides: int = 1) -> None:
    if size > MAX_DICE:
        raise LimitError(
            f"An expression may roll {MAX_DICE:,} dice, explosions and rerolls included: "
            "roll fewer."
        )
    if sides > MAX_SIDES:
        raise LimitError(f"A die may have {MAX_SIDES:,} sides: use a smaller one.")
    if size < 0:
        raise IllegalError(f"The number of dice comes to {size}: keep it at 0 or more.")
    if sides < 1:
        raise IllegalError(f"A die cannot have {sides} sides: give it at least 1.")


def check_ends(modifier: Reroll | Explode, values: Sequence[int]) -> Reroll | Explode:
    target = modifier.target
    if type(modifier) is Explode and modifier.rerolls and not modifier.rerolls[-1].once:
        target = Target(*target.tests, *modifier.rerolls[-1].target.tests)
    if not modifier.once and target.covers(values):
        verb, once = ("be rerolled", "ro") if isinstance(modifier, Reroll) else ("explode", "xo")
        raise IllegalError(
            f"This roll is endless, since every face would {verb}: "
            f"leave a face out of the target, or use {once} to do it once."
        )
    return modifier

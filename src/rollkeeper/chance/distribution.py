"""The chance of each total, and what people ask of it."""

import math
import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Integral, Rational
from typing import NamedTuple, cast

from rollkeeper.chance.algebra import added, operated, repeated
from rollkeeper.chance.weights import Weights, average, mixed, versus
from rollkeeper.dice.arithmetic import check_divisor
from rollkeeper.errors import IllegalError

_NEVER = Fraction(0)
_NORMAL_95 = 1.96


class Comparison(NamedTuple):
    """The chances that one total is higher than, equal to and lower than another."""

    higher: Fraction
    equal: Fraction
    lower: Fraction


class Distribution:
    """Totals with whole-number weights.

    `weights` is in ascending order of total and leaves out what cannot happen. `cut_off` is the
    chance that the explosion depth cut a roll short. `trials` is None unless the weights were
    counted in a simulation.
    """

    def __init__(
        self, weights: Mapping[int, int], *, cut_off: Fraction = _NEVER, trials: int | None = None
    ) -> None:
        least = min(weights.values(), default=0)
        if least < 0 or not any(weights.values()):
            raise IllegalError("Weights must be 0 or more, and one must be above 0: check them.")
        totals = sorted(weights)
        if least and totals == list(weights):
            self.weights = dict(weights)
        else:
            self.weights = {total: weights[total] for total in totals if weights[total]}
        self.cut_off = cut_off
        self.trials = trials

    @property
    def exact(self) -> bool:
        """False for a simulation, and where explosions were cut off."""
        return self.trials is None and not self.cut_off

    @property
    def error(self) -> float:
        """A simulation's 95% margin of error on any one chance, at its widest; otherwise 0."""
        return _NORMAL_95 / 2 / math.sqrt(self.trials) if self.trials else 0.0

    @property
    def mean_error(self) -> float:
        """A simulation's 95% margin of error on the mean; otherwise 0."""
        return _NORMAL_95 * self.deviation / math.sqrt(self.trials) if self.trials else 0.0

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(ways, self._ways) for total, ways in self.weights.items()}

    @property
    def lowest(self) -> int:
        return next(iter(self.weights))

    @property
    def highest(self) -> int:
        return next(reversed(self.weights))

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.weights.items()), self._ways)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(total * total * ways for total, ways in self.weights.items())
        return Fraction(squares, self._ways) - self.mean**2

    @property
    def deviation(self) -> float:
        """The standard deviation, or infinity if the variance is too large for a float."""
        try:
            return math.sqrt(self.variance)
        except OverflowError:
            return math.inf

    def percentile(self, percent: int | Fraction) -> int:
        """The lowest total that at least `percent` in 100 rolls do not exceed."""
        if not 0 <= percent <= 100:
            raise IllegalError(f"There is no percentile {percent}: ask for one from 0 to 100.")
        needed = math.ceil(Fraction(percent) * self._ways / 100)
        return self._totals[bisect_left(self._below, needed, 1) - 1]

    def at_least(self, total: int) -> Fraction:
        return 1 - Fraction(self._below[bisect_left(self._totals, total)], self._ways)

    def at_most(self, total: int) -> Fraction:
        return Fraction(self._below[bisect_right(self._totals, total)], self._ways)

    def compare(self, other: "int | Distribution") -> Comparison:
        """How this total stands to a number, or to another that is rolled separately."""
        other = other if isinstance(other, Distribution) else die([other])
        pairs = self._ways * other._ways
        return Comparison(*(Fraction(ways, pairs) for ways in versus(self.weights, other.weights)))

    @property
    def floats(self) -> dict[int, float]:
        """The chances as floats, for plotting: `pandas.Series(odds.floats)`."""
        return {total: ways / self._ways for total, ways in self.weights.items()}

    def map(self, function: Callable[[int], "int | Distribution"]) -> "Distribution":
        """With each total replaced by a number, or by a further roll."""
        plain: Weights = {}
        rolls = []
        for total, ways in self.weights.items():
            result = function(total)
            if type(result) is not int:
                if isinstance(result, Distribution):
                    rolls.append((ways, result))
                    continue
                result = whole_number(result)
            plain[result] = plain.get(result, 0) + ways
        if not rolls:
            return _made(plain, self)
        rest = sum(plain.values())
        weights = mixed([(rest, plain), *((ways, each.weights) for ways, each in rolls)])
        uncut = average([(rest, 1), *((ways, 1 - each.cut_off) for ways, each in rolls)])
        fewest = min((each.trials for _, each in rolls if each.trials), default=None)
        return _made(weights, self, _Margins(1 - Fraction(uncut), fewest))

    def given(self, test: Callable[[int], object]) -> "Distribution":
        """Only the totals that pass. `cut_off` is then an upper bound."""
        if not (weights := {total: ways for total, ways in self.weights.items() if test(total)}):
            raise IllegalError("No total passes that test: give one that some total does.")
        if self.exact:
            return in_order(weights, 1)
        share = Fraction(sum(weights.values()), self._ways)
        trials = self.trials and max(1, int(self.trials * share))
        return _made(weights, _Margins(min(Fraction(1), self.cut_off / share), trials))

    def _join(self, other: object, join: Callable[[Weights, Weights], Weights]) -> "Distribution":
        if isinstance(other, Distribution):
            return _made(join(self.weights, other.weights), self, other)
        if not isinstance(other, int | Integral):
            return cast(Distribution, NotImplemented)
        return _made(join(self.weights, {int(other): 1}), self)

    def __add__(self, other: "int | Distribution") -> "Distribution":
        if type(other) is int and self.exact:
            return in_order({total + other: ways for total, ways in self.weights.items()}, 1)
        return self._join(other, added)

    def __sub__(self, other: "int | Distribution") -> "Distribution":
        return self._join(other, lambda a, b: added(a, _negated(b)))

    def __rsub__(self, other: int) -> "Distribution":
        return self._join(other, lambda a, b: added(_negated(a), b))

    def __neg__(self) -> "Distribution":
        return _made(_negated(self.weights), self)

    def __mul__(self, other: "int | Distribution") -> "Distribution":
        return self._join(other, lambda a, b: operated(a, b, operator.mul))

    def __floordiv__(self, other: "int | Distribution") -> "Distribution":
        return self._join(other, _divided)

    def __rfloordiv__(self, other: int) -> "Distribution":
        return self._join(other, lambda a, b: _divided(b, a))

    __radd__, __rmul__ = __add__, __mul__

    def __matmul__(self, die: "Distribution") -> "Distribution":
        """The sum of this many of another."""
        if not isinstance(die, Distribution):
            return NotImplemented
        weights = repeated(self.weights, die.weights)
        uncut = average([(ways, (1 - die.cut_off) ** n) for n, ways in self.weights.items()])
        # One estimate's error adds up over the dice, where their own spread partly cancels.
        trials = die.trials and max(1, die.trials // max(1, self.highest))
        return _made(weights, self, _Margins(1 - Fraction(uncut), trials))

    def __rmatmul__(self, count: int) -> "Distribution":
        if not isinstance(count, Integral):
            return NotImplemented
        return in_order({int(count): 1}, 1) @ self

    def _repr_svg_(self) -> str:
        """What a notebook draws."""
        from rollkeeper.chance.charts import svg_chart

        return svg_chart({f"{self.lowest} to {self.highest}": self})

    @cached_property
    def _ways(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def _totals(self) -> list[int]:
        return list(self.weights)

    @cached_property
    def _below(self) -> list[int]:
        return list(accumulate(self.weights.values(), initial=0))

    def __eq__(self, other: object) -> bool:
        """Equal chances are equal odds, whatever the scale of the weights."""
        if not isinstance(other, Distribution):
            return NotImplemented
        mine = (self.cut_off, self.trials, self.chances)
        return mine == (other.cut_off, other.trials, other.chances)

    def __repr__(self) -> str:
        return f"<Distribution {self.lowest} to {self.highest}{'' if self.exact else ', inexact'}>"


def in_order(weights: dict[int, int], uncut: Fraction | int) -> Distribution:
    """Takes over weights that are ascending and above 0. Checking can cost as much as finding."""
    found = Distribution.__new__(Distribution)
    found.weights, found.trials = weights, None
    found.cut_off = _NEVER if uncut == 1 else Fraction(1) - uncut
    return found


class _Margins(NamedTuple):
    cut_off: Fraction
    trials: int | None


def _made(weights: Weights, *sources: Distribution | _Margins) -> Distribution:
    """It is as inexact as its independent sources make it. The squares of their errors add up."""
    found = in_order({total: weights[total] for total in sorted(weights)}, 1)
    for each in sources:
        if each.cut_off is not _NEVER:
            found.cut_off = 1 - (1 - found.cut_off) * (1 - each.cut_off)
        if each.trials:
            both = found.trials and found.trials * each.trials // (found.trials + each.trials)
            found.trials = each.trials if both is None else max(1, both)
    return found


def _negated(weights: Weights) -> Weights:
    return {-total: ways for total, ways in weights.items()}


def _divided(first: Weights, second: Weights) -> Weights:
    if 0 in second:
        check_divisor(0)
    return operated(first, second, operator.floordiv)


def whole_number(value: object) -> int:
    """True counts as 1, and so does 1.0."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float | Fraction) and value % 1 == 0:
        return int(value)
    raise IllegalError(
        f"A total cannot be {value!r:.40}: give a whole number, or use chances for other outcomes."
    )


def die(faces: Iterable[int] | Mapping[int, int | Fraction]) -> Distribution:
    """A die with these faces, which may repeat, or with each face as likely as its weight."""
    if isinstance(faces, str) or not isinstance(faces, Iterable):
        raise IllegalError(
            "A die takes its faces: write die([0, 0, 1, 2]), or use odds for notation."
        )
    given = faces if isinstance(faces, Mapping) else Counter(faces)
    if not given:
        raise IllegalError("A die cannot have no faces: give it at least one.")
    if not all(isinstance(ways, Rational) for ways in given.values()):
        raise IllegalError("Weights must be exact: give whole numbers or Fractions.")
    scale = math.lcm(*(ways.denominator for ways in given.values()))
    return Distribution({whole_number(face): int(ways * scale) for face, ways in given.items()})

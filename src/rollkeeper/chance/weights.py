"""Odds while they are being worked out, and the plain ways to change and join them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm
from typing import NamedTuple, TypeAlias, TypeVar

from rollkeeper.dice.arithmetic import Number

Value = TypeVar("Value", int, Number)
Result = TypeVar("Result")
Weights: TypeAlias = dict[int, int]


class Odds(NamedTuple):
    """Values with weights above 0, and the chance that no explosion was cut off."""

    weights: Mapping[Number, int]
    uncut: Number = 1


def tallied(pairs: Iterable[tuple[Result, int]]) -> dict[Result, int]:
    """The ways for each result, which may come more than once."""
    found: dict[Result, int] = {}
    for result, ways in pairs:
        found[result] = found.get(result, 0) + ways
    return found


def mapped(weights: Mapping[Value, int], function: Callable[[Value], Value]) -> dict[Value, int]:
    return tallied(zip(map(function, weights), weights.values(), strict=True))


def paired(
    first: Mapping[Value, int],
    second: Mapping[Value, int],
    function: Callable[[Value, Value], Value],
) -> dict[Value, int]:
    found: dict[Value, int] = {}
    for left, left_ways in first.items():
        for right, right_ways in second.items():
            result = function(left, right)
            found[result] = found.get(result, 0) + left_ways * right_ways
    return found


def split(weights: Weights, fits: Callable[[int], bool]) -> tuple[Weights, Weights]:
    """The values that fit, and the others."""
    fitting, others = {}, {}
    for value, ways in weights.items():
        if fits(value):
            fitting[value] = ways
        else:
            others[value] = ways
    return fitting, others


def scaled(weights: Mapping[Value, int], factor: int) -> dict[Value, int]:
    return {value: ways * factor for value, ways in weights.items()}


def merged(parts: Iterable[Mapping[Value, int]]) -> dict[Value, int]:
    found: dict[Value, int] = {}
    for part in parts:
        if not found:
            found.update(part)
            continue
        for value, ways in part.items():
            found[value] = found.get(value, 0) + ways
    return found


def shares(parts: Sequence[tuple[int, Mapping[Value, int]]]) -> list[int]:
    """The smallest factors that put the parts' total weights in proportion to their numbers."""
    totals = [sum(weights.values()) or 1 for _, weights in parts]
    pairs = [(ways, total) for (ways, _), total in zip(parts, totals, strict=True)]
    common = lcm(*(total // gcd(ways, total) for ways, total in pairs))
    return [ways * common // total for ways, total in pairs]


def mixed(parts: Sequence[tuple[int, Mapping[Value, int]]]) -> dict[Value, int]:
    """One of the parts, each as likely as its number says."""
    factors = shares(parts)
    return merged(scaled(part, n) for (_, part), n in zip(parts, factors, strict=True) if n)


def average(parts: Sequence[tuple[int, Number]]) -> Number:
    if all(chance == 1 for _, chance in parts):
        return 1
    return Fraction(sum(ways * chance for ways, chance in parts), sum(ways for ways, _ in parts))


def versus(first: Mapping[Value, int], second: Mapping[Value, int]) -> tuple[int, int, int]:
    """The ways for the first to be higher, equal and lower."""
    values = sorted(second)
    below = list(accumulate(map(second.__getitem__, values), initial=0))
    higher = sum(ways * below[bisect_left(values, value)] for value, ways in first.items())
    not_lower = sum(ways * below[bisect_right(values, value)] for value, ways in first.items())
    return higher, not_lower - higher, sum(first.values()) * below[-1] - not_lower


def extreme(
    first: Mapping[Number, int], second: Mapping[Number, int], *, highest: bool
) -> dict[Number, int]:
    """The higher or the lower of two, from the ways for both to stay within each value."""
    found = {}
    left = right = before = 0
    for value in sorted({*first, *second}, reverse=not highest):
        left += first.get(value, 0)
        right += second.get(value, 0)
        if (both := left * right) > before:
            found[value] = both - before
            before = both
    return found

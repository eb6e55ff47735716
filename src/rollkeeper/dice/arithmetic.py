"""Exact arithmetic: nothing is rounded until a function or the total asks for it."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rollkeeper.errors import IllegalError

Number = int | Fraction


def check_divisor(divisor: Number) -> Number:
    if not divisor:
        raise IllegalError(
            "This can divide by zero: use a divisor that is never 0, such as max(1, 1d2-1)."
        )
    return divisor


def _divide(left: Number, right: Number) -> Number:
    whole, rest = divmod(left, check_divisor(right))
    return Fraction(left, right) if rest else whole


def _remainder(left: Number, right: Number) -> Number:
    size = max(right, -check_divisor(right))
    return left % size if left >= 0 else -(-left % size)


COMPARISONS: dict[str, Callable[[Number, Number], Number]] = {
    "=": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
}
BINARY: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": lambda left, right: left // check_divisor(right),
    "%": lambda left, right: left % check_divisor(right),
    "rem": _remainder,
    "min": min,
    "max": max,
    **COMPARISONS,
}
DIVISIONS = frozenset({"/", "//", "%", "rem"})
UNARY: dict[str, Callable[[Number], Number]] = {
    "-": lambda value: -value,
    "abs": lambda value: max(value, -value),
    "floor": math.floor,
    "ceil": math.ceil,
    # Halves go up, as at the table and in the virtual tabletops; Python's round goes to even.
    "round": lambda value: (2 * value + 1) // 2,
    "trunc": math.trunc,
}

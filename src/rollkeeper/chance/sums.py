"""Sums of independent terms, priced as a whole before any of the heavy work is done."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf, log2, prod
from operator import add, neg
from typing import NamedTuple, TypeAlias, cast

from rollkeeper.chance.budget import FRACTION_PRICE, Budget, product_price, step_price
from rollkeeper.chance.packing import dense, pack, slot_width, sparse, unpack
from rollkeeper.chance.powers import Factor, power_method
from rollkeeper.chance.shifted_sums import Comb, combed, combing_price, combs_of
from rollkeeper.chance.weights import Odds, Value, Weights, mapped, paired
from rollkeeper.dice.arithmetic import Number

WIDEST = 10**12  # a span that no budget can fill, and that a float still holds


class Shape(NamedTuple):
    """What a price depends on. `span` is highest less lowest, or infinite with fractions."""

    size: int
    span: float
    bits: float


# These two are not named tuples, which take longer both to define at start-up and to make.
class Plan:
    """Work that has been paid for and is still to be run. If `ascending`, values come in order."""

    __slots__ = ("ascending", "run", "shape")

    def __init__(self, shape: Shape, run: Callable[[], Odds], *, ascending: bool = False) -> None:
        self.shape = shape
        self.run = run
        self.ascending = ascending


class Repeat:
    """The sum of `times` like dice."""

    __slots__ = ("die", "times", "uncut")

    def __init__(self, die: Weights, times: int, uncut: Number = 1) -> None:
        self.die = die
        self.times = times
        self.uncut = uncut


Term: TypeAlias = Plan | Repeat


def shape_of(weights: Mapping[Value, int]) -> Shape:
    whole = {int}.issuperset(map(type, weights))
    span = int(min(max(weights) - min(weights), WIDEST)) if whole else inf
    return Shape(len(weights), span, log2(sum(weights.values())))


def known(odds: Odds) -> Plan:
    return Plan(shape_of(odds.weights), lambda: odds)


def as_odds(weights: Weights, uncut: Number = 1) -> Odds:
    return Odds(cast("Mapping[Number, int]", weights), uncut)


def as_whole(odds: Odds) -> Weights:
    """The weights of odds whose values are known to be whole numbers."""
    return cast("Weights", odds.weights)


def negated(term: Term) -> Term:
    if isinstance(term, Repeat):
        return Repeat(mapped(term.die, neg), term.times, term.uncut)

    def run() -> Odds:
        weights, uncut = term.run()
        return Odds({-value: ways for value, ways in weights.items()}, uncut)

    return Plan(term.shape, run)


def total(terms: Sequence[Term], budget: Budget) -> Plan:
    repeats, plans = [], []
    for term in terms:
        if isinstance(term, Plan):
            plans.append(term)
        elif is_sparse(term.die):
            plans.append(known(as_odds(_doubled(term, budget), term.uncut**term.times)))
        elif term.times > 1 or len(term.die) == 1 or (len(terms) > 1 and _is_fair(term.die)):
            repeats.append(term)
        else:
            plans.append(known(as_odds(term.die, term.uncut)))
    if not repeats:
        return _joined(plans, budget)
    factors, lowest, shape, uncut = _gathered(repeats, budget)
    price, method = power_method(factors)
    price += 100 * shape.span
    dice = Plan(shape, lambda: as_odds(sparse(method(), lowest), uncut), ascending=True)
    if not plans:
        budget.spend(price)
        return dice
    others = _joined(plans, budget)
    _, span, bits = others.shape
    if span < inf and (combs := combs_of(factors)):
        combing = combing_price(combs, span + 1, bits) + 300 * span + 100 * shape.span
        if combing < price + min(_prices(others.shape, shape)):
            budget.spend(combing)
            run = partial(_add_combed, others, combs, lowest, uncut)
            return Plan(_added(others.shape, shape), run, ascending=True)
    budget.spend(price)
    return _joined([others, dice], budget)


def is_sparse(die: Weights) -> bool:
    """Whether a row with a slot for each value between its ends would be mostly empty."""
    return len(die) < 200 and max(die) - min(die) > 200 * len(die)


def _doubled(term: Repeat, budget: Budget) -> Weights:
    found = {0: 1}
    for digit in bin(term.times)[2:]:
        found = convolved(found, found, budget)
        found = convolved(found, term.die, budget) if digit == "1" else found
    return found


def _joined(plans: list[Plan], budget: Budget) -> Plan:
    if len(plans) == 1:
        return plans[0]
    plans.sort(key=lambda plan: plan.shape.size)
    shape = plans[0].shape
    for plan in plans[1:]:
        budget.spend(min(_prices(shape, plan.shape)))
        shape = _added(shape, plan.shape)
    return Plan(shape, partial(_add_up, plans))


def _added(first: Shape, second: Shape) -> Shape:
    span = first.span + second.span
    return Shape(int(min(first.size * second.size, span + 1)), span, first.bits + second.bits)


def convolved(first: Weights, second: Weights, budget: Budget) -> Weights:
    """The sum of two, worked out now."""
    if not first or not second:
        return {}
    if len(first) == 1:
        ((shift, factor),) = first.items()
        budget.spend(len(second) * 200)
        return {shift + value: factor * ways for value, ways in second.items()}
    return as_whole(total([known(as_odds(first)), known(as_odds(second))], budget).run())


def pairing_price(first: Shape, second: Shape) -> float:
    pair = 150 + step_price(first.bits + second.bits) + product_price(first.bits, second.bits)
    return first.size * second.size * (pair + FRACTION_PRICE * (first.span + second.span == inf))


def _is_fair(die: Weights) -> bool:
    return sum(die.values()) == len(die) == max(die) - min(die) + 1


def _gathered(repeats: list[Repeat], budget: Budget) -> tuple[list[Factor], int, Shape, Number]:
    """Each kind of die once, then their sum's lowest value, shape and chance to be uncut."""
    counts: dict[tuple[int, ...], int] = {}
    lowest = span = 0
    bits = 0.0
    uncut: Number = 1
    for term in repeats:
        die, times = term.die, term.times
        low = min(die)
        width = min(max(die) - low, WIDEST)
        budget.spend(300 * width)
        lowest += times * low
        span += times * width
        if term.uncut != 1:
            uncut *= term.uncut**times
        if (row := tuple(dense(die))) != (1,):
            counts[row] = counts.get(row, 0) + times
            bits += times * log2(sum(row))
    factors = [(list(row), times) for row, times in counts.items()]
    return factors, lowest, Shape(span + 1, span, bits), uncut


def _prices(first: Shape, second: Shape) -> tuple[float, float]:
    """Of adding two terms pair by pair, and by packing."""
    slots, bits = first.span + second.span + 2, first.bits + second.bits + 8
    if slots == inf:
        return pairing_price(first, second), inf
    product = product_price((first.span + 1) * bits, (second.span + 1) * bits)
    return pairing_price(first, second), 5_000 + 8 * slots * step_price(bits) + product


def _add_up(plans: list[Plan]) -> Odds:
    found = plans[0].run()
    for plan in plans[1:]:
        other = plan.run()
        uncut = found.uncut * other.uncut
        pairing, packing = _prices(shape_of(found.weights), shape_of(other.weights))
        if pairing <= packing:
            found = Odds(paired(found.weights, other.weights, add), uncut)
        else:
            found = as_odds(_add_packed(as_whole(found), as_whole(other)), uncut)
    return found


def _add_combed(plan: Plan, combs: list[Comb], lowest: int, uncut: Number) -> Odds:
    odds = plan.run()
    row = combed(combs, dense(weights := as_whole(odds)))
    return as_odds(sparse(row, min(weights) + lowest), odds.uncut * uncut)


def _add_packed(*parts: Weights) -> Weights:
    width = slot_width(prod(sum(part.values()) for part in parts))
    product = prod(pack(dense(part), width) for part in parts)
    return sparse(unpack(product, width), sum(map(min, parts)))

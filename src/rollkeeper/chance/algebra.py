"""Combining odds that are already worked out, each step within one budget."""

from collections.abc import Callable
from math import log2
from operator import add

from rollkeeper.chance.budget import Budget, product_price, reading_price
from rollkeeper.chance.packing import dense, pack, slot_width, sparse, unpack
from rollkeeper.chance.sums import (
    Repeat,
    as_whole,
    convolved,
    is_sparse,
    pairing_price,
    shape_of,
    total,
)
from rollkeeper.chance.weights import Weights, mixed, paired
from rollkeeper.dice.syntax import check_dice

_FEW_PAIRS = 250
"""So few take less time to work through than to price."""


def _budget() -> Budget:
    return Budget(5.0, "use fewer dice or sides, or simulate them")


def added(first: Weights, second: Weights) -> Weights:
    if len(first) * len(second) < _FEW_PAIRS:
        return paired(first, second, add)
    short, long = sorted((first, second), key=len)
    return convolved(short, long, _budget())


def operated(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
    if (pairs := len(first) * len(second)) >= _FEW_PAIRS:
        _budget().spend(pairing_price(shape_of(first), shape_of(second)) + 300 * pairs)
    return paired(first, second, operation)


def repeated(counts: Weights, die: Weights) -> Weights:
    """The sum of a number of like dice, where that number has odds too."""
    budget, fewest, most = _budget(), min(counts), max(counts)
    check_dice(fewest)
    check_dice(most)
    if len(counts) > 1 and not is_sparse(die):
        return _packed_mixture(counts, die, budget)
    plans = [(ways, total([Repeat(die, n)], budget)) for n, ways in counts.items() if n]
    budget.spend(sum(reading_price(plan.shape.size, plan.shape.bits) for _, plan in plans))
    parts = [(ways, as_whole(plan.run())) for ways, plan in plans]
    parts += [(counts[0], {0: 1})] if 0 in counts else []
    return mixed(parts) if parts[1:] else parts[0][1]


def _packed_mixture(counts: Weights, die: Weights, budget: Budget) -> Weights:
    """By Horner's rule, from the most dice down, with one product for each."""
    low, high, ways, most = min(die), max(die), sum(die.values()), max(counts)
    bits = most * log2(ways) + log2(sum(counts.values())) + 8
    slots = most * (max(high, 0) - min(low, 0)) + 1
    budget.spend(most * product_price(slots * bits / 2, (high - low + 1) * bits))
    budget.spend(reading_price(slots, bits))
    width = slot_width(ways**most * sum(counts.values()))
    packed, slot = pack(dense(die), width), 8 * width
    # Slot 0 is the lowest total so far, which falls with each die if a face is below 0.
    rise, fall = slot * max(low, 0), slot * max(-low, 0)
    found, scale = 0, 1
    for done in range(most + 1):
        found = (found * packed << rise) + (counts.get(most - done, 0) * scale << fall * done)
        scale *= ways
    return sparse(unpack(found, width), most * min(low, 0))

"""Adds dice of a regular shape to a packed sum by shifting and adding, with no long product.

A plain die is one run of equal weights, and a rerolled die is such a run with one weight changed.
An exploding die is a comb of runs, each lighter than the one before, and one more value on top.
A run of any length takes a few doublings.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, repeat
from math import comb, inf, log2, prod
from operator import floordiv, mul, sub
from typing import NamedTuple

from rollkeeper.chance.budget import product_price, step_price
from rollkeeper.chance.packing import pack, slot_width, times_series, unpack

_MOST_HELD = 400_000_000  # bits of partial sums that may wait in memory


class Comb(NamedTuple):
    """`dice` like dice. Each has `teeth` runs that start `stride` apart.

    The last run has `weight`, and each other is `ratio` times heavier than the next. `odd` is added
    to the weight at `place`.
    """

    dice: int
    ways: int
    span: int
    run: int
    stride: int
    teeth: int
    ratio: int
    weight: int
    odd: int
    place: int


def combs_of(factors: Sequence[tuple[list[int], int]]) -> list[Comb] | None:
    """None if any die has another shape. The most numerous kind goes first, as that is cheapest."""
    combs = []
    for row, dice in factors:
        if not (found := _comb(row, dice)):
            return None
        combs.append(found)
    return sorted(combs, reverse=True)


def _comb(row: list[int], dice: int) -> Comb | None:
    size, ways = len(row), sum(row)
    for weight in (row[0], row[-1]):
        if row.count(weight) >= size - 1:
            odd = ways - weight * size
            return Comb(dice, ways, size - 1, size, 0, 1, 1, weight, odd, row.index(weight + odd))
    run = next(place for place, each in enumerate(row) if each != row[0])
    stride = next(place for place in range(run, size) if row[place])
    teeth, ratio = (size - 1 - run) // stride + 1, row[0] // row[stride]
    weight, expected = row[(teeth - 1) * stride], []
    for tooth in range(teeth):
        if tooth and row[tooth * stride] * ratio != row[(tooth - 1) * stride]:
            return None
        expected += [row[tooth * stride]] * run + [0] * (stride - run)
    if expected[: size - 1] != row[:-1]:
        return None
    return Comb(dice, ways, size - 1, run, stride, teeth, ratio, weight, row[-1], size - 1)


def combing_price(combs: Sequence[Comb], length: float = 1, bits: float = 0) -> float:
    """The cost of adding the dice to a row of `length` weights, whose sum has `bits` bits."""
    alone = length == 1 and not bits
    bits += 8 + sum(each.dice * log2(each.ways) for each in combs)
    price = 0.0
    for each in combs:
        if alone and each.teeth > 1:
            price += _by_columns_price(each, bits)
        else:
            price += _with_dice_price(each, length, bits)
        alone, length = False, length + each.dice * each.span
    return price + length * step_price(bits)


def combed(combs: Sequence[Comb], row: Sequence[int] = (1,)) -> list[int]:
    """The weights of the dice added to `row`."""
    if len(row) == 1 == row[0] and combs and combs[0].teeth > 1:
        first, *combs = combs
        row = _by_columns(first)
        if not combs:
            return row
    width = slot_width(sum(row) * prod(each.ways**each.dice for each in combs))
    packed = pack(row, width)
    for each in combs:
        packed = _with_dice(packed, each, 8 * width)
    return unpack(packed, width)


def _lightened_ways(die: Comb) -> int:
    """This, to the power of the number of dice, bounds every slot of `_by_columns`.

    The scaling multiplies the weight at i by at most ratio^(i / stride), which is convex in i.
    """
    return die.weight * die.teeth * die.run * (die.ratio + 1) // 2 + die.odd * die.ratio + 1


def _by_columns_price(die: Comb, bits: float) -> float:
    slot = die.dice * log2(_lightened_ways(die))
    column = die.dice * die.teeth * slot
    each = 2_000 + (5 * die.stride + 2 * _stages(die.teeth)) * step_price(column / 2)
    each += product_price(column / 2, slot / 2)
    return die.dice * (each + die.span * (2 * step_price(bits) + product_price(slot / 2, bits / 2)))


def _by_columns(die: Comb) -> list[int]:
    """One kind of exploding die alone, with a packed column for each remainder by the stride.

    Each slot is scaled up by `ratio` from the one before. The teeth then weigh the same, and the
    slots need a fraction of the bits. The expansion is as in `_with_dice`, with the roles swapped.
    """
    dice, _, span, run, stride, teeth, ratio, weight, odd, place = die
    width = slot_width(_lightened_ways(die) ** dice)
    slot, level = 8 * width, dice * (teeth - 1)
    with_teeth = [1]
    for _ in range(dice):
        with_teeth.append(times_series(with_teeth[-1] * weight, teeth, slot, 1))
    columns = [with_teeth.pop()] + [0] * (stride - 1)
    for odds in range(1, dice + 1):
        carried = [(column * ratio) << slot for column in columns[stride + 1 - run :]]
        sums = [0, *accumulate(carried + columns)]
        columns = list(map(sub, sums[run:], sums))
        down, across = divmod(place * odds, stride)
        factor = comb(dice, odds) * odd**odds * ratio ** (down - odds * (teeth - 1))
        columns[across] += (with_teeth.pop() * factor) << slot * down
    powers = list(accumulate(repeat(ratio, level), mul, initial=1))
    row = [0] * (dice * span + 1)
    for across, column in enumerate(columns):
        slots = unpack(column, width)
        row[across : across + stride * len(slots) : stride] = chain(
            map(mul, slots, reversed(powers)), map(floordiv, slots[level + 1 :], powers[1:])
        )
    return row


def _with_dice_price(die: Comb, length: float, bits: float) -> float:
    dice, _, span, run, _, teeth, ratio, weight, odd, _ = die
    short, long = bits * (length + dice * run / 2), bits * (length + dice * span / 2)
    each = 600 + 2 * _stages(run) * step_price(short / 2)
    each += 3 * _stages(teeth) * step_price(long / 2)
    if teeth > 1 or weight > 1:
        each += product_price(long / 2, weight.bit_length() + (teeth - 1) * ratio.bit_length())
    if odd:
        if dice * short > _MOST_HELD:
            return inf
        each += 2 * step_price(long / 2) + product_price(short / 2, dice * odd.bit_length() / 2)
    return dice * each + 3 * length * step_price(bits)


def _with_dice(packed: int, die: Comb, slot: int) -> int:
    """Expands (run * teeth + odd)^dice by the binomial theorem, with Horner's rule for the teeth.

    That way the runs are multiplied in while the integer is still short.
    """
    dice, _, _, run, stride, teeth, ratio, weight, odd, place = die
    with_runs = []
    for _ in range(dice):
        if odd:
            with_runs.append(packed)
        packed = times_series(packed, run, slot, 1)
    for odds in range(1, dice + 1):
        if teeth > 1:
            packed = times_series(packed, teeth, slot * stride, ratio)
        if weight > 1:
            packed *= weight
        if odd:
            packed += (with_runs.pop() * (comb(dice, odds) * odd**odds)) << slot * place * odds
    return packed


def _stages(terms: int) -> int:
    return terms.bit_length() + terms.bit_count() - 2

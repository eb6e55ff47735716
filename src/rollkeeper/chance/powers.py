"""The sum of many dice, which is a product of powers of polynomials.

Each recurrence comes from P'/P = sum(n f'/f) for P = product(f^n), and finds one weight from a
few earlier ones. The work so grows with the number of totals and not with its square.

`power_method` takes the first that fits: `_fair` for plain dice, `_binomial` for one kind of die
with two values, and `_by_lags` for one kind with few changes of weight, such as a rerolled die.
Otherwise the price chooses. Fewer dice are packed into an integer, by `shifted_sums` if their
shape is regular and else by `_by_packing`. Many go to `_by_recurrence`.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, repeat
from itertools import count as counting
from math import log2, prod
from operator import add, floordiv, mul, sub
from typing import TypeAlias

from rollkeeper.chance.budget import product_price, step_price
from rollkeeper.chance.packing import pack, slot_width, unpack
from rollkeeper.chance.shifted_sums import combed, combing_price, combs_of

# A die's weights from its lowest value to its highest, and how many such dice there are.
Factor: TypeAlias = tuple[list[int], int]
# A polynomial as its powers of x and their weights, and the power, perhaps negative, it is put to.
_Part: TypeAlias = tuple[list[tuple[int, int]], int]
# For each j from 1, the a and b in f[0] k P[k] = sum((a + b k) P[k - j]).
_Lags: TypeAlias = dict[int, tuple[int, int]]

_FEW_LAGS = 7
_ONE_LESS_X = [(0, 1), (1, -1)]
_PLANNING_PRICE = 100_000
_FEWEST_STEPS = 4  # for each kind of die, in a recurrence


def power_method(factors: Sequence[Factor]) -> tuple[float, Callable[[], list[int]]]:
    """The cheapest way to the weights of the sum, and its price."""
    length, bits, fair = 1, 0.0, True
    for row, count in factors:
        length += count * (len(row) - 1)
        bits += count * log2(sum(row))
        fair = fair and row.count(1) == len(row)
    if fair:
        price = length * (3 + 3 * len(factors)) * step_price(bits) / 2
        return price, partial(_fair, factors, length)
    if len(factors) == 1:
        ((row, count),) = factors
        term = product_price(bits, bits / count)
        if len(row) == 2:
            return length * 3 * term, partial(_binomial, row, count)
        if len(lags := _lags(row, count)) <= _FEW_LAGS:
            price = length * (len(lags) + 1) * (term + step_price(bits))
            return price, partial(_by_lags, row[0], count, lags, length)
    return _for_any_dice(factors, length, bits)


def _for_any_dice(
    factors: Sequence[Factor], length: int, bits: float
) -> tuple[float, Callable[[], list[int]]]:
    if combs := combs_of(factors):
        packing, by_packing = combing_price(combs), partial(combed, combs)
    else:
        packed = length * (bits + 8)
        packing = 4 * length * step_price(bits) + product_price(packed / 2, packed / 2)
        by_packing = partial(_by_packing, factors)
    term = 2 * step_price(bits) + product_price(bits, max(log2(sum(row)) for row, _ in factors))
    if packing < _PLANNING_PRICE + length * term * _FEWEST_STEPS * len(factors):
        return packing, by_packing
    upwards, downwards = _parts(factors), _parts([(row[::-1], count) for row, count in factors])
    parts = min(upwards, downwards, key=_steps)
    recurrence = length * term * _steps(parts)
    if packing < recurrence:
        return packing, by_packing
    direction = 1 if parts is upwards else -1
    return recurrence, lambda: _by_recurrence(parts, length)[::direction]


def _fair(factors: Sequence[Factor], length: int) -> list[int]:
    """With f = (1 - x^m) / (1 - x), k a[k] = N sum(a[:k]) - sum(n m (a[k-m] + a[k-2m] + ...))."""
    found, half = [1], range(1, (length + 1) // 2)
    last, running = 1, 0
    if len(factors) == 1:
        # The commonest sum, and a third of the loop below is spent on there being several kinds.
        ((row, dice),) = factors
        sides = len(row)
        strided = deque([0] * (sides - 1) + [1])
        for k in half:
            running += last
            earlier = strided.popleft()
            found.append(last := (running - sides * earlier) * dice // k)
            strided.append(earlier + last)
    else:
        dice = sum(count for _, count in factors)
        kinds = [(count * len(row), deque([0] * len(row))) for row, count in factors]
        for k in half:
            running += last
            total = dice * running
            for factor, strided in kinds:
                strided.append(strided.popleft() + last)
                total -= factor * strided[0]
            found.append(last := total // k)
    # The upper half mirrors the lower, and shares its integers.
    return found + found[: length // 2][::-1]


def _binomial(row: list[int], count: int) -> list[int]:
    misses, hits = row
    found = [ways := misses**count]
    for k in range(count):
        found.append(ways := ways * ((count - k) * hits) // ((k + 1) * misses))
    return found


def _lags(row: list[int], count: int) -> _Lags:
    """With f = g / (1 - x), (1 - x) g P' = n ((1 - x) g' + g) P. Gives up past a few lags."""
    lags = {1: ((count - 1) * row[0], row[0])}
    for j, (before, after) in enumerate(pairwise([*row, 0]), 1):
        if edge := after - before:
            fixed, rate = lags.get(j, (0, 0))
            lags[j] = fixed + (count + 1) * j * edge, rate - edge
            lags[j + 1] = (count * (1 - j) - j - 1) * edge, edge
            if len(lags) > _FEW_LAGS:
                break
    return lags


def _by_lags(head: int, dice: int, lags: _Lags, length: int) -> list[int]:
    """Iterators that read the list while it grows keep the loop over the lags in C."""
    found = [head**dice]
    total: Iterator[int] | None = None
    for lag, (fixed, rate) in lags.items():
        terms = map(mul, found, counting(fixed + rate * lag, rate))
        total = map(add, total, chain(repeat(0, lag - 1), terms)) if total else terms
    for ways in map(floordiv, total or (), range(head, head * length, head)):
        found.append(ways)
    return found


def _by_packing(factors: Sequence[Factor]) -> list[int]:
    width = slot_width(prod(sum(row) ** count for row, count in factors))
    return unpack(prod(pack(row, width) ** count for row, count in factors), width)


def _parts(factors: Sequence[Factor]) -> list[_Part]:
    """The same product in as few terms as can be found. The last part is a power of 1 - x.

    Rerolled and exploding dice have runs of equal weights, which times 1 - x leave only their ends.
    An exploding die's runs repeat s apart and r times heavier, and times 1 - r x^s those go too.
    """
    parts: list[_Part] = []
    differenced = 0
    for row, count in factors:
        edges = _times(row, 1, 1)
        if len(edges) - edges.count(0) < len(row) - row.count(0):
            row, differenced = edges, differenced + count
        terms = _terms(row)
        end, heaviest = terms[-1]
        for power, ways in terms[-2:-6:-1]:
            ratio = heaviest // ways
            if ratio > 1 and len(fewer := _terms(_times(row, end - power, ratio))) + 2 < len(terms):
                parts.append(([(0, 1), (end - power, -ratio)], -count))
                terms = fewer
                break
        parts.append((terms, count))
    return [*parts, (_ONE_LESS_X, -differenced)]


def _times(row: list[int], stride: int, ratio: int) -> list[int]:
    """The row times 1 - ratio x^stride."""
    gap = [0] * stride
    return list(map(sub, row + gap, gap + (row if ratio == 1 else [ratio * n for n in row])))


def _terms(row: list[int]) -> list[tuple[int, int]]:
    return [(power, ways) for power, ways in enumerate(row) if ways]


def _steps(parts: list[_Part]) -> int:
    return sum(len(terms) for terms, _ in parts)


def _by_recurrence(parts: list[_Part], length: int) -> list[int]:
    """Beside P, each part g keeps the series q = x P g'/g, which g q = x P g' continues."""
    *others, (_, exponent) = parts
    reach = max(terms[-1][0] for terms, _ in others)
    kinds = [
        (count, terms[0][1], [(-j, j, ways) for j, ways in terms[1:]], [0] * reach)
        for terms, count in others
    ]
    found = [0] * reach + [prod(head**count for count, head, _, _ in kinds if count > 0)]
    running = 0
    for k in range(1, length):
        running -= found[-1]  # the series of 1 - x
        total = exponent * running
        for count, head, steps, series in kinds:
            term = 0
            for back, j, ways in steps:
                term += ways * (j * found[back] - series[back])
            if head > 1:
                term //= head
            series.append(term)
            series[-reach - 1] = 0  # never read again, and large
            total += count * term
        found.append(total // k)
    return found[reach:]

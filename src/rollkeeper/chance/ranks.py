"""Chooses the method for the sum of the dice that are kept by rank from a pool of like dice.

`ranks` are the kept places in the sorted pool, ascending, with 0 for the lowest die. Each method
works from the end of the pool that is nearer the kept dice, called the best.

| Kept                  | Scores                    | Method                  |
| --------------------- | ------------------------- | ----------------------- |
| The best one          | Any                       | any_ranks.best_one      |
| The best few          | Those of a plain die      | fair_ranks              |
| Any                   | Only rising, or falling   | any_ranks.from_worst    |
| Any                   | Any, even rolled later    | any_ranks.face_by_face  |
| All but the worst few | Any, if its price is less | any_ranks.dropping      |
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import lcm, log2
from operator import itemgetter

from rollkeeper.chance.any_ranks import (
    best_one,
    dropping,
    dropping_price,
    face_by_face,
    face_by_face_price,
    from_worst,
    from_worst_price,
)
from rollkeeper.chance.budget import Budget, product_price
from rollkeeper.chance.fair_ranks import fair_method
from rollkeeper.chance.sums import WIDEST, Plan, Repeat, Shape, as_odds, as_whole, total
from rollkeeper.chance.weights import Odds, Weights, scaled, shares, tallied
from rollkeeper.dice.arithmetic import Number

_NOT_WORTH_COMPARING = 30_000


def kept_sum(
    faces: list[tuple[int, int]], count: int, ranks: Sequence[int], budget: Budget
) -> Plan:
    """`faces` gives the score and the weight of each face, from the lowest face up."""
    scores, weights = zip(*faces, strict=True)
    if len(set(scores)) < len(faces):
        runs = groupby(faces, itemgetter(0))
        faces = [(score, sum(ways for _, ways in run)) for score, run in runs]
        scores, weights = zip(*faces, strict=True)
    kept = len(ranks)
    if not kept:
        return total([Repeat({0: 1}, 1)], budget)
    if kept == count or len(faces) == 1:
        return total([Repeat(tallied(faces), kept)], budget)
    sign, places = _from_best(count, ranks)
    faces, ordered, ways = faces[::sign], tuple(sorted(scores)), sum(weights)
    end, width = places[-1] + 1, min(ordered[-1] - ordered[0], WIDEST)
    bits = count * log2(ways)
    size = kept * width + 1
    shape = Shape(min(size, len(faces)) if end == 1 else size, size - 1, bits)
    method: Callable[[], Weights]
    if end == 1:
        price = len(faces) * (300 + 2 * product_price(bits / 2, bits / 2))
        method = partial(best_one, faces, count)
    elif end == kept and scores == ordered and ways == len(faces) == width + 1:
        price, method = fair_method(faces[0][0], sign, ways, count, kept, shape)
    elif ordered in (scores, scores[::-1]):
        price = from_worst_price(len(faces), end, shape, max(weights))
        method = partial(from_worst, faces, count, places)
    else:
        price = face_by_face_price(len(faces), end, shape, 0)
        spread = [({score: 1}, ways) for score, ways in faces]
        method = partial(face_by_face, spread, sign, count, places)
    if end == kept and 4 * (count - kept) < kept and price > _NOT_WORTH_COMPARING:
        other = dropping_price(faces, count, kept, shape)
        if other < price:
            price, method = other, partial(dropping, faces, count, kept)
    budget.spend(price)
    return Plan(shape, lambda: as_odds(method()), ascending=end > 1)


def kept_random_sum(
    faces: list[tuple[Odds, int]], count: int, ranks: Sequence[int], budget: Budget
) -> Plan:
    """As `kept_sum`, where a kept die goes on to be rerolled or to explode."""
    if not ranks:
        return total([Repeat({0: 1}, 1)], budget)
    sign, places = _from_best(count, ranks)
    faces = faces[::sign]
    factors = shares([(1, odds.weights) for odds, _ in faces])
    spread = [
        (scaled(as_whole(odds), factor), ways)
        for (odds, ways), factor in zip(faces, factors, strict=True)
    ]
    width = max(max(scores) for scores, _ in spread) - min(min(scores) for scores, _ in spread)
    span, ways = len(ranks) * min(width, WIDEST), sum(ways for _, ways in faces)
    bits = count * log2(ways) + len(ranks) * log2(sum(spread[0][0].values()))
    shape = Shape(span + 1, span, bits)
    wide = sum(len(scores) > 1 for scores, _ in spread)
    budget.spend(face_by_face_price(len(faces), places[-1] + 1, shape, wide))

    def run() -> Odds:
        uncut: Number = 1
        if any(odds.uncut != 1 for odds, _ in faces):
            # The same sum, with each die's chance of not being cut off in place of its scores.
            common = lcm(*(odds.uncut.denominator for odds, _ in faces))
            plain = [({0: int(odds.uncut * common)}, ways) for odds, ways in faces]
            found = face_by_face(plain, sign, count, places).get(0, 0)
            uncut = Fraction(found, ways**count * common ** len(ranks))
        return as_odds(face_by_face(spread, sign, count, places), uncut)

    return Plan(shape, run)


def _from_best(count: int, ranks: Sequence[int]) -> tuple[int, Sequence[int]]:
    """The direction from the best face onwards, and the kept places counted from the best."""
    if ranks[-1] + 1 <= count - ranks[0]:
        return 1, ranks
    return -1, [count - 1 - rank for rank in reversed(ranks)]

"""Each method held to plain counting, on dice for which its price would seldom have it chosen."""

import random
from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from rollkeeper import odds
from rollkeeper.chance import any_ranks, fair_ranks, powers
from rollkeeper.chance.packing import dense, sparse
from rollkeeper.chance.shifted_sums import combed, combs_of

REGULAR = "d1 d2 d7 d6ro1 d6ro3 d5r2 d2! d3! d8! d4!p d6xo d4!!"


def multiplied(row, factors):
    for die, count in factors:
        for _ in range(count):
            longer = [0] * (len(row) + len(die) - 1)
            for start, ways in enumerate(row):
                for place, more in enumerate(die, start):
                    longer[place] += ways * more
            row = longer
    return row


def by_hands(faces, count, places):
    found = Counter()
    for hand in combinations_with_replacement(range(len(faces)), count):
        orders = factorial(count) // prod(map(factorial, Counter(hand).values()))
        ways = orders * prod(faces[face][1] for face in hand)
        found[sum(faces[hand[place]][0] for place in places)] += ways
    return sorted(found.items())


@pytest.mark.parametrize("die", REGULAR.split())
def test_regular_dice_are_added_by_shifting(die):
    rng = random.Random(die)
    for _ in range(12):
        texts = [die, *rng.sample(REGULAR.split(), rng.randint(0, 2))]
        rows = [dense(odds(text, depth=rng.randint(1, 4)).weights) for text in texts]
        factors = [(row, rng.randint(1, 7)) for row in rows]
        start = rng.choice([[1], [1], [5], [3, 0, 200, 1]])
        assert combed(combs_of(factors), start) == multiplied(start, factors), factors


@pytest.mark.parametrize("seed", range(8))
def test_any_dice_are_summed_whether_or_not_they_look_regular(seed):
    rng = random.Random(seed)

    def row():
        middle = rng.choices([0, 1, 1, 2, 4], k=rng.randint(0, 6))
        return [rng.choice([1, 2, 4]), *middle, rng.choice([1, 3])]

    for _ in range(20):
        factors = [(row(), rng.choice([1, 2, 5, 20])) for _ in range(rng.choice([1, 1, 2]))]
        expected = multiplied([1], factors)
        assert powers.power_method(factors)[1]() == expected, factors
        assert powers._by_recurrence(powers._parts(factors), len(expected)) == expected, factors
        if combs := combs_of(factors):
            assert combed(combs) == expected, factors


@pytest.mark.parametrize("method", [fair_ranks._listed, fair_ranks._packed])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("sides", [2, 3, 6])
def test_the_best_of_plain_dice_are_summed(method, sign, sides):
    faces = [(4 + sign * step, 1) for step in range(sides)]
    for count in range(3, 9):
        for kept in range(2, count):
            found = method(4, sign, sides, count, kept)
            assert list(found.items()) == by_hands(faces, count, range(kept)), (count, kept)


@pytest.mark.parametrize("seed", range(8))
def test_the_kept_dice_are_summed_whatever_the_faces_weigh(seed):
    rng = random.Random(seed)
    for _ in range(15):
        faces, score, sign = [], rng.randint(-5, 5), rng.choice([1, -1])
        for _ in range(rng.randint(2, 3)):
            ways, run = rng.choice([1, 2, 9]), rng.randint(1, 4)
            faces += [(score + sign * step, ways) for step in range(run)]
            score += sign * (run + rng.choice([0, 0, 2]))
        count = rng.randint(3, 5)
        best = range(rng.randint(2, count - 1))
        for places in (best, sorted(rng.sample(range(count), 2))):
            found = any_ranks.from_worst(faces, count, places)
            assert list(found.items()) == by_hands(faces, count, places), (faces, count, places)
        rng.shuffle(faces)
        found = any_ranks.dropping(faces, count, len(best))
        assert list(found.items()) == by_hands(faces, count, best), (faces, count, best)


def test_a_falling_row_is_put_in_order_without_its_gaps():
    assert list(sparse([5, 0, 7], 10, -1).items()) == [(8, 7), (10, 5)]

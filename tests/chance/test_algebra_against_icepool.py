"""Pools too large to enumerate, held equal to another library's exact odds."""

import random

import icepool
import pytest
from icepool import d

from rollkeeper.chance import Distribution, expression_odds

DEPTH = 5


def exploding(sides, faces=None):
    return d(sides).explode(faces, depth=DEPTH)


def penetrating(sides):
    chain = d(sides) - 1
    for _ in range(DEPTH - 1):
        chain = d(sides).map({**{n: n - 1 for n in range(1, sides)}, sides: chain + sides - 1})
    return d(sides).map({sides: chain + sides})


def random_term(rng):
    """Notation, and a function that builds the same in icepool."""
    count, sides = rng.randint(5, 14), rng.choice([3, 4, 6, 8, 10, 12])
    some, face = rng.randint(1, count - 2), rng.randint(2, sides - 1)
    text, die = rng.choice(
        [
            ("", d(sides)),
            ("", d(sides)),
            ("!!", exploding(sides)),
            ("!!1", exploding(sides, [1])),
            (f"r<{face}", d(sides).reroll(range(1, face), depth="inf")),
            ("ro1", d(sides).reroll([1], depth=1)),
            (f"min{face}", d(sides).map(lambda value: max(value, face))),
        ]
    )
    ending, build = rng.choice(
        [
            ("", lambda: count @ die),
            (f"kh{some}", lambda: die.highest(count, some)),
            (f"kl{some}", lambda: die.lowest(count, some)),
            ("dl1", lambda: die.highest(count, count - 1)),
            (f"dh1dl{some}", lambda: die.pool(count)[some:-1].sum()),
            (f"cs>={face}f1", lambda: count @ die.map(lambda n: (n >= face) - (n == 1))),
        ]
    )
    return f"{count}d{sides}{text}{ending}", build


def check(text, die):
    expected = Distribution({int(total): ways for total, ways in die.items()})
    found = expression_odds(text, depth=DEPTH)
    assert list(found.chances.items()) == list(expected.chances.items()), text


@pytest.mark.parametrize("seed", range(10))
def test_random_large_pools_have_the_odds_that_icepool_finds(seed):
    rng = random.Random(seed)
    (first, one), (second, other) = random_term(rng), random_term(rng)
    one, other = one(), other()
    check(first, one)
    check(f"{first} - {second} + 3", one - other + 3)
    check(f"max({first}, {second})", icepool.highest(one, other))


CASES = {
    "50d6": lambda: 50 @ d(6),
    "30d6+20d8-9d4": lambda: 30 @ d(6) + 20 @ d(8) - 9 @ d(4),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "60d6dl2": lambda: d(6).highest(60, 58),
    "30d10>=8": lambda: 30 @ (d(10) >= 8),
    "20d6!": lambda: 20 @ exploding(6),
    "9-20d6!": lambda: 9 - 20 @ exploding(6),
    "10d6!+8d8!+5d4": lambda: 10 @ exploding(6) + 8 @ exploding(8) + 5 @ d(4),
    "12d6!-12d4!": lambda: 12 @ exploding(6) - 12 @ exploding(4),
    "14d6!>4": lambda: 14 @ exploding(6, [5, 6]),
    "20d6!p": lambda: 20 @ penetrating(6),
    "40d12ro1": lambda: 40 @ d(12).reroll([1], depth=1),
    "25d8ro3": lambda: 25 @ d(8).reroll([3], depth=1),
    "40d3!": lambda: 40 @ exploding(3),
    "5d6!+4d8!": lambda: 5 @ exploding(6) + 4 @ exploding(8),
    "9d6ro1+7d4ro2": lambda: 9 @ d(6).reroll([1], depth=1) + 7 @ d(4).reroll([2], depth=1),
    "12d10kh5+20d6-3": lambda: d(10).highest(12, 5) + 20 @ d(6) - 3,
    "8d12kl5+6d6!": lambda: d(12).lowest(8, 5) + 6 @ exploding(6),
    "40d20kl18": lambda: d(20).lowest(40, 18),
    "16d12dh3dl3": lambda: d(12).middle(16, 10),
    "7d8!!kl4": lambda: exploding(8).lowest(7, 4),
    "7d8!!kh4": lambda: exploding(8).highest(7, 4),
    "(3d6)d8": lambda: (3 @ d(6)) @ d(8),
    "10d6*3d4/7": lambda: (10 @ d(6)) * (3 @ d(4)) // 7,
    "{6d6+5d8}kh4": lambda: icepool.Pool([d(6)] * 6 + [d(8)] * 5).highest(4).sum(),
    "{3d6,2d8,d20,d12}kl2": lambda: icepool.lowest(3 @ d(6), 2 @ d(8), d(20), d(12), keep=2),
}


@pytest.mark.parametrize("text", CASES)
def test_each_method_has_the_odds_that_icepool_finds(text):
    check(text, CASES[text]())

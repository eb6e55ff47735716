"""The algebra is a second implementation of the notation, held equal to the roller here."""

import random
from math import floor

import pytest

from rollkeeper.chance import Distribution, expression_odds
from rollkeeper.chance.budget import Budget
from rollkeeper.chance.finite import enumerated
from rollkeeper.chance.weights import mapped
from rollkeeper.dice import DIALECTS, parse
from rollkeeper.errors import IllegalError, LimitError, RollkeeperError

MODIFIERS = (
    "kh1 kh2 kl1 kl2 k2 k0 dl1 dh1 pl1 k>1 d<2 p3 kh1kl1 dh1dl1 r1 r<3 rr2 ro1 ro>2 ! ! !>2 !<2 !2 "
    "xo xo>0 !! !!1 !p min2 max2 mi3"
)
OPERATORS = "+ + - - * / // % >= < == !="
SCORINGS = ("", "", "", "", ">=2", "cs>2f1", "cs=1", "cs>1df", "hits")


def chart(face):
    return (face * face) % 5


def random_pool(rng):
    size = rng.choice(["", "0", "1", "2", "2", "3", "3", "4", "(1d2)", "(1d2!)"])
    sides = rng.choice(["2", "3", "3", "4", "F", "(1d2+1)"])
    modifiers = rng.choices(MODIFIERS.split(), k=rng.choice([0, 1, 1, 2, 2, 3]))
    return f"{size}d{sides}{''.join(modifiers)}{rng.choice(SCORINGS)}"


def random_expression(rng, levels):
    def part():
        return rng.choice(
            ["d2", "d3", "2d2", "d2!", "d3!!", "2", "-1", "0.5", random_expression(rng, levels - 1)]
        )

    if not levels:
        return random_pool(rng)
    ending = rng.choice(["kh1", "kl1", "kh2", "kl2", "dl1", "dh1dl1", ">=2", "kh2>=3f1", "k>1kl1"])
    forms = [
        lambda: f"({part()}) {rng.choice(OPERATORS.split())} ({part()})",
        lambda: f"{part()} + {part()} - {part()}",
        lambda: f"{rng.choice(['floor', 'ceil', 'round', 'abs', '-'])}(({part()}) / 2 - 1)",
        lambda: f"{rng.choice(['min', 'max'])}({part()}, {part()})",
        lambda: f"{{{', '.join(part() for _ in range(rng.randint(2, 4)))}}}{ending}",
        lambda: f"{{{', '.join([part()] * 3)}}}{ending}",
        lambda: f"{{2d3 + {part()}}}{ending}",
    ]
    return rng.choice(forms)()


def by_roller(text, dialect="default", depth=2, seconds=5):
    weights, uncut = enumerated(parse(text, dialect).tree, chart, depth, Budget(seconds, ""))
    return Distribution(mapped(weights, floor), cut_off=1 - uncut)


def agrees(text, dialect, depth):
    """Check one expression, or answer False if it is unreadable or too large to enumerate."""
    try:
        parse(text, dialect)
    except RollkeeperError:
        return False
    try:
        expected = by_roller(text, dialect, depth, seconds=0.015)
    except LimitError:
        return False
    except IllegalError:
        with pytest.raises(IllegalError):
            expression_odds(text, dialect=dialect, chart=chart, depth=depth)
        return True
    found = expression_odds(text, dialect=dialect, chart=chart, depth=depth)
    assert found == expected, (text, dialect, depth)
    assert list(found.weights) == list(expected.weights), text
    assert all(type(total) is int for total in found.weights), text
    return True


@pytest.mark.parametrize("levels", [0, 1, 2])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_random_expressions_have_the_odds_of_the_roller(dialect, levels):
    rng = random.Random(f"{dialect} {levels}")
    tries = 70 if levels else 150
    checked = [
        agrees(random_expression(rng, levels), dialect, rng.randint(0, 2)) for _ in range(tries)
    ]
    assert sum(checked) > tries / 2


@pytest.mark.parametrize(
    "text",
    [
        "8d4kh4!",
        "4d6!kh3",
        "4d4!>2kl2",
        "3d4!1dl1>=2",
        "5d4kh3ro1",
        "40d3dl1",
        "40d3dh2",
        "40d3min2dl2",
        "30d4dl1hits",
        "7d4dh2dl1",
        "{3d4+2d6}kh3",
        "2d6! + 1d4!",
        "3d4!",
        "2d3! + 2d4!",
        "3d5!!kl2",
        "3d5!!kh2",
        "5d6kl3",
        "5d4ro2",
        "4d6kh3 + 2d4",
        "3d3!!kh2 + 2d2!",
    ],
)
def test_each_method_has_the_odds_of_the_roller(text):
    assert expression_odds(text, chart=chart, depth=2) == by_roller(text)


@pytest.mark.parametrize("explosion", ["!", "!!", "!p", "xo", "!>3"])
@pytest.mark.parametrize("rest", ["r1", "ro1", "ro4", "r1ro2", "r1kh2", "ro1dl1", "r1kh9>3"])
def test_rerolled_extra_dice_have_the_odds_of_the_roller(explosion, rest):
    text = f"{2 if 'k' in rest or 'd' in rest else 1}d4{explosion}{rest}"
    assert expression_odds(text, dialect="roll20", depth=2) == by_roller(text, "roll20")

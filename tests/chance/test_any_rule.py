"""`chances` and `simulate` agree with rolling, whatever a function does with its dice."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from rollkeeper import RollkeeperError, chances, odds, roll, simulate
from rollkeeper.errors import IllegalError, LimitError


def on(count, sides, function):
    return lambda dice: function(dice.roll(count, sides, "the test"))


def counted(count, sides, function):
    found = Counter(function([*hand]) for hand in product(range(1, sides + 1), repeat=count))
    return {outcome: Fraction(ways, sides**count) for outcome, ways in found.items()}


def best_after_sorting(faces):
    faces.sort()
    return faces[-1] + faces[-2]


def first_of_unpacked(faces):
    first, *rest = faces
    return first > max(rest)


BY_PLACE = [
    lambda f: f[0] > f[1],
    lambda f: f[0] * 2 + sum(f),
    lambda f: max(f[:2]) - min(f[2:]),
    lambda f: (f[-1], len(set(f))),
    best_after_sorting,
]
BY_LOOP = [
    first_of_unpacked,
    lambda f: all(a <= b for a, b in pairwise(f)),
    lambda f: f.index(max(f)),
    lambda f: sum(place * face for place, face in enumerate(f)),
]


def test_the_first_of_two_dice_is_higher_five_times_in_twelve():
    assert chances(on(2, 6, BY_PLACE[0]))[True] == Fraction(5, 12)


@pytest.mark.parametrize("function", [*BY_PLACE, *BY_LOOP, lambda f: f == [3, 1, 4, 1]])
def test_any_function_of_a_small_hand_is_exact(function):
    assert chances(on(4, 4, function)) == counted(4, 4, function)


@pytest.mark.parametrize("function", BY_PLACE)
def test_places_that_are_read_are_told_apart_where_the_orders_are_too_many(function):
    assert chances(on(8, 3, function), seconds=0.05) == counted(8, 3, function)


@pytest.mark.parametrize("function", [*BY_LOOP, lambda f: f == [3, 1, 2, 1, 3, 2, 1, 1]])
def test_any_other_use_of_order_is_then_refused_and_never_guessed(function):
    with pytest.raises(LimitError):
        chances(on(8, 3, function), seconds=0.05)


def test_a_large_pool_whose_order_does_not_matter_is_answered():
    assert chances(on(14, 6, sum)) == odds("14d6").chances
    assert chances(on(12, 4, lambda f: sum(n >= 3 for n in f))) == odds("12d4>=3").chances


def test_order_matters_across_calls_too():
    def rule(dice):
        first = dice.roll(2, 3, "the first")
        return sum(dice.roll(first[0], 2, "the rest")) - first[1]

    assert chances(rule) == odds("(1d3)d2 - 1d3").chances


def test_a_rule_that_catches_errors_still_gets_its_dice():
    def careful(dice):
        try:
            return dice.roll(1, 4, "the test")[0]
        except Exception:
            return 0

    assert chances(careful) == odds("1d4").chances


def test_a_function_is_simulated_with_its_margins():
    rule = on(30, 6, first_of_unpacked)
    assert simulate(rule, trials=300, seed=1) == simulate(rule, trials=300, seed=1)
    estimate = simulate(on(2, 6, BY_PLACE[0]), trials=4000, seed=1)
    assert (estimate.exact, estimate.trials) == (False, 4000)
    assert abs(estimate.chances[1] - Fraction(5, 12)) < estimate.error


@pytest.mark.parametrize(
    ("work", "kind"),
    [
        (lambda: simulate(on(1, 6, str)), IllegalError),
        (lambda: simulate(on(1, 6, sum), trials=10**12), LimitError),
        (lambda: chances(on(1, 0, sum)), RollkeeperError),
    ],
)
def test_what_cannot_be_counted_is_refused(work, kind):
    with pytest.raises(kind):
        work()


def test_a_rule_that_rolls_dice_of_its_own_is_refused():
    with pytest.raises(IllegalError, match="same faces"):
        chances(lambda dice: dice.roll(1, 6, "a test")[0] + roll("1d1000000").total, seconds=50)


@pytest.mark.parametrize("rule", ["2d6", lambda dice: dice.roll(2, 6, "a list")])
def test_what_is_no_rule_is_refused(rule):
    with pytest.raises(IllegalError):
        chances(rule, seconds=50)

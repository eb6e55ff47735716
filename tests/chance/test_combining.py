"""Distributions combine, dice have faces of their own, and sorted pools are asked face by face."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import icepool
import pytest

from rollkeeper import RollkeeperError, chances, dice, die, odds, pool_odds, roll, simulate
from rollkeeper.errors import LimitError


def some_faces(rng, spread=6):
    return [rng.randint(-spread // 2, spread) for _ in range(rng.randint(1, 6))]


def same(ours, theirs):
    expected = {total: Fraction(n, theirs.denominator()) for total, n in theirs.items() if n}
    assert list(ours.chances.items()) == list(expected.items())


@pytest.mark.parametrize("seed", range(40))
def test_every_operation_gives_icepools_fractions(seed):
    rng = random.Random(seed)
    faces = [some_faces(rng, rng.choice([4, 12, 10**5])) for _ in range(2)]
    (a, b), (x, y) = map(die, faces), map(icepool.Die, faces)
    n, counts = rng.randint(1, 5), [rng.randint(0, 4) for _ in range(3)]
    for operation in (operator.add, operator.sub, operator.mul):
        same(operation(a, b), operation(x, y))
        same(operation(a, n), operation(x, n))
        same(operation(n, a), operation(n, x))
    same(a // -n, x // -n)
    same(a // (b * 2 + 1), x // (y * 2 + 1))
    same(100 // (b * 2 + 1), 100 // (y * 2 + 1))
    same(-(n @ a), -(n @ x))
    same(die(counts) @ a, icepool.Die(counts) @ x)
    same(a.map(lambda t: b if t % 2 else t % 3), x.map(lambda t: y if t % 2 else t % 3))
    same(a.given(lambda t: t >= a.mean), x.filter(lambda t: t >= a.mean, depth="inf"))


def test_a_die_takes_weights_and_truths():
    assert die({0: 2, 1: 1}) == die([0, 0, 1]) == die({0: Fraction(2, 3), 1: Fraction(1, 3)})
    assert odds("1d3").map(lambda total: total == 3) == die([0, 0, 1])
    assert sum([die(range(1, 7))] * 3) == odds("3d6")
    assert (0 @ odds("1d6")).weights == {0: 1}


def test_being_cut_off_or_simulated_carries_through():
    burst, plain = odds("1d6!", depth=1), odds("1d4")
    assert 3 @ burst + plain * 2 == odds("3d6! + 1d4*2", depth=1)
    assert plain @ burst == odds("(1d4)d6!", depth=1)
    assert burst.map(abs).cut_off == plain.map(lambda _: burst).cut_off == Fraction(1, 36)
    assert burst.given(lambda total: total > 6).cut_off == Fraction(1, 6)
    guess = simulate("1d6", trials=1000, seed=1)
    assert not any(each.exact for each in (guess + 1, -guess, plain @ guess, guess @ plain))
    assert (4 @ guess).mean_error == pytest.approx(4 * guess.mean_error)
    assert guess.given(lambda total: total == 1).trials == guess.weights[1]
    assert (plain + plain).exact


@pytest.mark.parametrize(
    "work",
    [
        lambda: die([]),
        lambda: die("1d6"),
        lambda: die(6),
        lambda: die([1.5]),
        lambda: die({1: 0.5}),
        lambda: die({1: -1, 2: 2}),
        lambda: odds("1d6") // odds("1d2-1"),
        lambda: -1 @ odds("1d6"),
        lambda: odds("1d6").map(str),
        lambda: odds("1d6").given(lambda total: total > 6),
        lambda: pool_odds(max, 0),
        lambda: pool_odds(max, 0, "4d6kh3"),
        lambda: pool_odds(max, 0, "2d6+1"),
        lambda: pool_odds(max, 0, 5),
        lambda: roll("1d{}"),
        lambda: roll("1d{1,d6}"),
        lambda: roll("1d{1,2"),
        lambda: roll("1d{1-4}"),
        lambda: roll("1d{0, 2 - 5}"),
        lambda: roll("1d{2,2}!"),
        lambda: odds("6/1d{0,5}"),
    ],
)
def test_nonsense_is_refused(work):
    with pytest.raises(RollkeeperError):
        work()


@pytest.mark.parametrize(
    "work",
    [
        lambda: 9000 @ odds("1d1000"),
        lambda: odds("1d2000") @ odds("1d100"),
        lambda: odds("1d100000") * odds("1d100000"),
        lambda: pool_odds(lambda state, *_: state, 0, "5000d100", "5000d100"),
    ],
)
def test_too_much_work_is_refused(work):
    with pytest.raises(LimitError):
        work()


def test_a_result_draws_itself_and_gives_floats():
    bars = ElementTree.fromstring(odds("2d6")._repr_svg_()).findall("{*}g/{*}rect")
    assert len(bars) == 11
    assert odds("1d4").floats == dict.fromkeys(range(1, 5), 0.25)


MODIFIERS = ["", "kh2", "dl1", "ro0", "ro<2kl1", "rr9", "xo", "xokh2", ">=1", "min1", "kh2>=2f0"]


@pytest.mark.parametrize("seed", range(12))
def test_custom_faces_have_the_odds_of_rolling_them(seed):
    rng = random.Random(seed)
    faces = ",".join(map(str, [*some_faces(rng, 4)[:3], rng.choice([5, 900])]))
    for modifier in MODIFIERS:
        text = f"3d{{{faces}}}{modifier}"
        assert odds(text).chances == chances(lambda source, t=text: dice.roll(t, source).total), (
            text
        )


def test_repeated_faces_explode_and_are_rerolled_as_often_as_they_come_up():
    theirs = icepool.Die([0, 0, 1, 2, 2])
    same(odds("3d{0,0,1,2,2}!", depth=3), 3 @ theirs.explode(depth=3))
    same(odds("3d{0,0,1,2,2}rr1"), 3 @ theirs.reroll([1], depth="inf"))


def test_custom_faces_are_given_by_their_place():
    rolled = roll("3d{0, 0, -1, 2} + 1", faces=[1, 3, 4])
    assert (rolled.total, rolled.detail) == (2, "3d{0, 0, -1, 2} [0, -1, 2] + 1")
    assert "0, 0, -1, 2" in rolled.reading


@pytest.mark.parametrize("seed", range(25))
def test_a_pool_is_stepped_through_as_each_hand_would_be(seed):
    rng = random.Random(seed)
    kinds = {"d2": [1, 2], "d4": [1, 2, 3, 4], "dF": [-1, 0, 1], "d{1,1,7}": [1, 1, 7]}
    pools = [rng.choices(list(kinds), k=rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    pools[0].append(pools[0][0])
    texts = ["+".join(f"{n}{kind}" for kind, n in Counter(pool).items()) for pool in pools]
    faces = sorted({face for pool in pools for kind in pool for face in kinds[kind]}, reverse=True)
    hands = Counter(
        tuple((face, *(hand.count(face) for hand in each)) for face in faces)
        for each in product(*(product(*(kinds[kind] for kind in pool)) for pool in pools))
    )
    found = pool_odds(lambda state, *step: (*state, step), (), *texts)
    assert found == {state: Fraction(ways, hands.total()) for state, ways in hands.items()}


def test_odds_are_compared_with_a_number():
    assert odds("1d4").compare(2) == (Fraction(1, 2), Fraction(1, 4), Fraction(1, 4))

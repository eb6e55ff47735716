"""What a distribution answers, what is refused as too much work, and simulation in its place."""

import tracemalloc
from fractions import Fraction

import pytest

from rollkeeper import chances, odds
from rollkeeper.chance import expression_odds, simulate
from rollkeeper.errors import IllegalError, LimitError


def test_a_distribution_answers_the_usual_questions():
    two = odds("2d6")
    assert two.weights == {total: 6 - abs(total - 7) for total in range(2, 13)}
    assert (two.lowest, two.highest, two.mean, two.variance) == (2, 12, 7, Fraction(35, 6))
    assert two.deviation == pytest.approx(2.4152, abs=1e-4)
    assert [two.percentile(n) for n in (0, 25, 50, 100)] == [2, 5, 7, 12]
    assert [two.at_least(n) for n in (-5, 10, 13)] == [1, Fraction(1, 6), 0]
    assert [two.at_most(n) for n in (1, 4, 99)] == [0, Fraction(1, 6), 1]
    assert (two.exact, two.error, two.cut_off) == (True, 0, 0)


def test_two_expressions_are_compared():
    assert odds("d6").compare(odds("d4")) == (Fraction(14, 24), Fraction(4, 24), Fraction(6, 24))


def test_odds_that_other_rollers_get_wrong():
    assert odds("2d20k1").mean == Fraction(553, 40)
    assert odds("8d4kh4!").highest > 16
    assert odds("2d6! + 1d4!").mean == odds("2d6!").mean + odds("1d4!").mean


def test_explosions_say_what_chance_was_cut_off():
    found = odds("2d6!", depth=1)
    assert (found.exact, found.highest) == (False, 24)
    assert found.cut_off == 1 - Fraction(35, 36) ** 2
    assert odds("2d6xo").exact


def test_totals_too_large_for_a_float_stay_exact():
    huge = 10**400
    found = odds(f"d2*{huge}")
    assert (found.mean, found.deviation) == (Fraction(3 * huge, 2), float("inf"))


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "10000d6kh5000",
        "9000d6!",
        "4000d6!+4000d8!",
        "9000d100ro1",
        "900d20dh100dl100",
        "300d20!!kl150",
        "9000d100dl3",
        "300d100kh150+9000d100",
        "d1000000!",
        "d1000000*d1000000",
        "d(d1000000)",
        "+".join(["d1000000"] * 100),
        "{" + ",".join(["d1000000"] * 50) + "}kh1",
        "d1000000" + "ro1min1" * 140,
        "/".join(["d6"] * 100),
        f"d1000/{'9' * 400}+d1000/{'7' * 400}",
        f"d1000000*{'9' * 900}",
        "20d20kh10ro1kh5",
    ],
    ids=lambda text: text[:20],
)
def test_too_much_work_is_refused_before_it_takes_up_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="5 seconds") as refusal:
            odds(text)
        assert refusal.value.field == "simulate"
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_caller_can_allow_less_work():
    assert odds("1000d6").mean == 3500
    with pytest.raises(LimitError, match=r"0\.01 seconds"):
        expression_odds("1000d6", seconds=0.01)


@pytest.mark.parametrize("depth", [-1, 10_001])
def test_an_impossible_depth_is_refused(depth):
    with pytest.raises(IllegalError, match="0 to 10,000"):
        odds("d6!", depth=depth)


def test_a_rule_that_rolls_again_has_exact_chances():
    def rule(dice):
        return sum(dice.roll(2, 6, "a test")) > 10 or dice.roll(1, 4, "luck")[0] == 1

    assert chances(rule) == {True: Fraction(5, 16), False: Fraction(11, 16)}


def test_a_rule_with_too_many_hands_is_refused():
    with pytest.raises(LimitError, match="5 seconds"):
        chances(lambda dice: sum(dice.roll(20, 100, "a test")))


def test_a_simulation_is_labelled_and_repeats_from_a_seed():
    found = simulate("2d6", trials=2500, seed=1)
    assert (found.exact, found.trials, sum(found.weights.values())) == (False, 2500, 2500)
    assert found.error == pytest.approx(0.0196)
    assert found == simulate("2d6", trials=2500, seed=1)


def test_a_simulation_is_within_its_error_19_times_in_20():
    runs = [simulate("d2", trials=100, seed=seed) for seed in range(200)]
    assert 180 <= sum(abs(run.chances[1] - 0.5) <= run.error for run in runs) < 200
    assert 180 <= sum(abs(run.mean - 1.5) <= run.mean_error for run in runs) < 200


def test_a_simulation_reaches_what_exact_odds_refuse():
    assert 5 <= simulate("20d20kh10ro1kh5", trials=200, seed=1).percentile(50) <= 100


@pytest.mark.parametrize("text", ["d6", "10000d6" + "min1" * 5], ids=len)
def test_too_long_a_simulation_is_refused_with_a_number_that_fits(text):
    with pytest.raises(LimitError, match=r"\d[\d,]* trials"):
        simulate(text, trials=10**400)

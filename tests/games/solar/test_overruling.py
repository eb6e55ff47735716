"""Overruling a Solar Blades roll after play has moved on."""

import pytest

from playing import durabilities


def overruled(play, roll, since, ruling):
    entry = play(roll)["entry"]
    play(since)
    return play(f"overrule {ruling} --entry {entry}")


@pytest.mark.parametrize(
    ("curse", "luck"), [("", 4), ("curse Kaylia --cap 2\n", 2), ("curse Kaylia\n", 3)]
)
def test_refreshed_luck_stays_refreshed(solar, curse, luck):
    overruled(solar, "luck Kaylia --faces 1", f"{curse}adventure", "unlucky")
    assert solar("show Kaylia")["luck"] == luck


def test_credits_that_came_back_stay_back(solar):
    overruled(solar, "buy Kaylia --faces 1", "adventure", "short")
    assert solar("show Kaylia")["credits"] == 2


def test_durability_stays_at_most_5(solar):
    solar("vehicle Skiff --hull 9 --maneuverability 9 --targeting 9 --durability 5")
    solar("item Skiff fuel --durability 5")
    overruled(solar, "durability Skiff fuel --faces 6", "repair Skiff fuel", "holds")
    overruled(solar, "durability Skiff --faces 6", "repair Skiff", "holds")
    assert (solar("show Skiff")["durability"], durabilities(solar("show Skiff"))) == (
        5,
        {"fuel": 5},
    )


def test_an_attribute_falls_no_lower_than_0_and_rises_no_higher_than_18(solar):
    harm = "harm Kaylia {} --from agility"
    overruled(solar, harm.format("1d6") + " --faces 1", harm.format(6), "--total 6")
    assert solar("show Kaylia")["agility"] == 0
    solar("set Fhet agility 17")
    advance = "advance Fhet agility --faces {}"
    overruled(solar, advance.format(1), advance.format(20), "improved")
    assert solar("show Fhet")["agility"] == 18


@pytest.mark.parametrize("ending", ["encounter", "adventure"])
@pytest.mark.parametrize(
    "roll",
    [
        "test Kaylia agility --faces 3",
        "test Kaylia agility --faces 20",
        "attack Kaylia Void --faces 5,1",
        "attack Kaylia Void --faces 8",
        "attack Kaylia Void --shots 2 --faces 19,5,1",
        "power Kaylia Flare --level 1 --faces 5",
        "sanity Kaylia --faces 5",
        "contest Kaylia Fhet agility\ntest Kaylia agility --faces 3",
    ],
)
def test_no_push_is_reopened_once_the_fight_is_over(solar, roll, ending):
    part = " --roll 2" if "--shots" in roll else ""
    told = overruled(solar, f"round\n{roll}", ending, f"failure{part}")
    assert "push" not in told["text"]
    assert "no test to go back to" in solar.refused("push Kaylia")


@pytest.mark.parametrize("since", ["round", "encounter", "adventure"])
def test_no_lucky_break_is_reopened_once_it_would_have_lapsed(solar, since):
    solar("character Ixa --roll --archetype nimble")
    overruled(solar, "luck Ixa --faces 1", since, "unlucky")
    assert "no unlucky roll" in solar.refused("invoke Ixa Lucky break")


def contest(play, second="Fhet"):
    """Kaylia's 7 beats a 5."""
    play(f"contest Kaylia {second} agility")
    return [play(f"test {who} agility --faces {n}") for who, n in (("Kaylia", 7), (second, 5))]


@pytest.mark.parametrize(("second", "name"), [("Fhet", "Fhet"), ("Void", "Void Sentinel")])
def test_overruling_the_first_side_judges_the_contest_again(solar, second, name):
    first, last = contest(solar, second)
    solar("test Kaylia physique --faces 3\ntest Fhet physique --faces 3")
    ruled = solar(f"overrule failure --entry {first['entry']}")
    assert (last["contest"], ruled["contest"]) == ("first", "second")
    assert f"{name} wins." in ruled["text"] and "yet to roll" not in ruled["text"]
    both = solar(f"overrule failure --entry {last['entry']}")
    assert both["contest"] == "neither" and "wins" not in both["text"]
    assert solar(f"overrule success --entry {ruled['entry']}")["contest"] == "first"


def test_a_push_meets_the_other_side_as_it_was_overruled(solar):
    solar("contest Kaylia Fhet agility")
    first = solar("test Kaylia agility --faces 7")
    solar(f"test Fhet agility --faces 19\noverrule failure --entry {first['entry']}")
    assert solar("push Fhet --faces 2")["contest"] == "second"


def test_a_contest_that_waits_for_its_second_side_goes_on_waiting(solar):
    solar("contest Kaylia Fhet agility\ntest Kaylia agility --faces 7")
    assert "Fhet has yet to roll" in solar("overrule failure")["text"]
    assert solar("test Fhet agility --faces 2")["contest"] == "second"

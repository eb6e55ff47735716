import pytest

from ringside import critical
from rollkeeper import GivenDice
from rollkeeper.dice.hit_chart import rhydin
from rollkeeper.games.arc.strikes.rules import Attack, strike
from rollkeeper.rules.house import HouseRules


def judged(attack, faces, **rules):
    given = GivenDice(faces)
    result = strike(given, attack, HouseRules(**rules))
    given.finish()
    return result.outcome, result.conditions


def test_the_hit_chart_turns_at_15_and_at_90():
    chart = {1: 0, 14: 0, 15: 1, 19: 1, 20: 2, 60: 10, 89: 15, 90: 16, 91: 17, 100: 26}
    assert {face: rhydin(face) for face in chart} == chart


@pytest.mark.parametrize(
    ("attack", "faces", "outcome", "conditions"),
    [
        (Attack(2, 60, 20), [30, 2, 1], "critical", (1,)),
        (Attack(2, 60, 20), [30, 2, 2], "hit", ()),
        (Attack(2, 65, 20), [65, 2, 2], "critical", (2,)),
        (Attack(2, 65, 20), [64, 2, 2], "hit", ()),
        (Attack(2, 65, 100), [65, 2, 66], "dodged", ()),
        # 16 of 20 hits is the upper quarter, and 15 is not.
        (Attack(2, 60, 20), [50, 50, 2], "critical", (3,)),
        (Attack(2, 60, 20), [50, 49, 2], "hit", ()),
        # Against a d20 every die must be 15 or more, and against a d60 45.
        (Attack(5, 60, 20), [59] * 4 + [15, 2], "hit", ()),
        (Attack(8, 60, 20), [59] * 7 + [15, 2], "critical", (3,)),
        (Attack(8, 60, 20), [59] * 7 + [14, 2], "hit", ()),
        (Attack(3, 60, 60), [59, 59, 45, 2], "critical", (3,)),
        (Attack(3, 60, 60), [59, 59, 44, 2], "hit", ()),
        (Attack(2, 60, 20), [60, 60, 1], "critical", (1, 2, 3)),
        # A perfect dodge, one face short of it, and a top face that needed the 5% rule.
        (Attack(2, 60, 30), [29, 2, 30], "fumble", (1,)),
        (Attack(2, 60, 30), [28, 2, 29], "dodged", ()),
        (Attack(2, 60, 30), [30, 2, 30], "dodged", ()),
        # A 1 counts only when the attack does not hit.
        (Attack(2, 60, 30), [20, 1, 21], "fumble", (2,)),
        (Attack(2, 60, 30), [20, 1, 20], "hit", ()),
        (Attack(2, 20, 30), [14, 1], "fumble", (2,)),
        (Attack(2, 20, 30), [4, 4], "fumble", (3,)),
        (Attack(2, 20, 30), [5, 4], "miss", ()),
        (Attack(2, 60, 30), [14, 14], "fumble", (3,)),
        (Attack(2, 100, 30), [15, 2, 16], "dodged", ()),
        (Attack(1, 60, 30), [2], "miss", ()),
        (Attack(2, 60, 30, forces_dodge=True), [4, 4, 5], "dodged", ()),
        (Attack(2, 60, 30, forces_dodge=True), [4, 4, 4], "hit", ()),
        # The top three faces of a d60 always dodge, and a 1 never does.
        (Attack(1, 100, 60), [80, 58], "dodged", ()),
        (Attack(1, 100, 60), [80, 57], "hit", ()),
        (Attack(1, 100, 10), [80, 10], "dodged", ()),
        (Attack(2, 60, 30, no_dodge=True), [20, 2], "hit", ()),
    ],
)
def test_each_condition_holds_at_its_boundary_and_not_past_it(attack, faces, outcome, conditions):
    assert judged(attack, faces) == (outcome, conditions)


def test_house_rules_change_the_dodge_and_the_chart():
    attack = Attack(2, 60, 30)
    assert judged(attack, [20, 2, 20], dodge_ties="defender") == ("dodged", ())
    assert judged(attack, [30, 2, 30], dodge_ties="defender") == ("fumble", (1,))
    assert judged(attack, [40, 2, 30], five_percent_rule=False) == ("hit", ())
    assert judged(attack, [10, 2, 3], hit_chart="10:1, 40:5") == ("hit", ())
    forced = Attack(1, 60, 30, forces_dodge=True)
    assert judged(forced, [1, 1], dodge_ties="defender") == ("critical", (1,))


@pytest.mark.parametrize(
    ("options", "faces", "modifiers"),
    [
        ("", "60,2,5", {}),
        ("", "60,2,1", {"two conditions": 10}),
        ("", "60,59,1", {"all three conditions": 20}),
        ("", "60,60,5", {"two conditions": 10, "further top faces": 5}),
        ("--type impaling", "60,2,5", {"impaling": 10}),
        ("--sparring", "60,2,5", {"sparring": -25}),
    ],
)
def test_severity_names_each_modifier_and_is_not_clamped(hits, options, faces, modifiers):
    for face in (1, 100):
        answer = hits(f"strike 2d60 3d30 {options} --faces {faces},{face}")
        assert answer["modifiers"] == modifiers
        assert answer["severity"] == face + sum(modifiers.values())


def test_each_band_begins_where_the_last_one_ends(hits):
    names = ["nothing unusual", "minor", "grazed", "struck", "minor breakage", "severe breakage"]
    names += ["disabling", "debilitating", "possibly lethal", "almost certainly lethal"]
    for place, top in enumerate((20, 30, 40, 50, 60, 70, 80, 90, 95)):
        found = [critical(hits, severity)["band"] for severity in (top, top + 1)]
        assert found == names[place : place + 2]


def test_bare_dice_are_told_what_would_follow(hits):
    wound = hits("strike 2d60 d20 --type cutting --faces 60,2,5,50")["text"]
    assert "bleeding (1d6 HP a round)" in wound
    assert "full HP is under 40" in wound
    assert "They take 3d6" in hits("strike 3d60 d20 --faces 1,2,2,85")["text"]


def test_dice_that_cannot_hit_are_pointed_out(hits):
    warning = "No face of a d14 scores a hit."
    assert warning in hits("fighter Rat --dice 1d14")["text"]
    assert warning in hits("show Rat")["text"]
    for line in ("strike Rat Ogre --odds", "strike Rat Ogre --faces 9", "cast Rat --faces 9"):
        assert hits(line)["text"].startswith(warning)

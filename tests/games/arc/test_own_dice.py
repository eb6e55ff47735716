"""Dice that weapons, spells and dodges bring, and play with dodges or criticals off."""

from fractions import Fraction

import pytest

from ringside import dice, effects, fumble, hp, losses, questions
from rollkeeper import GivenDice
from rollkeeper.dice.source_text import NotationError
from rollkeeper.errors import IllegalError, LimitError, UnknownError
from rollkeeper.rules.hits import Attack, land, strike


def odds(play, line):
    answer = play(f"{line} --odds")
    return answer["odds"], answer.get("damage_odds")


def test_a_weapon_a_boost_and_a_wound_add_up(hits):
    hits("weapon Brann runeblade --sides 5 --dice 3")
    assert hits("strike Brann Ogre --faces 60,2,2,9")["outcome"] == "hit"
    assert hits("strike Brann Ogre --faces 65,2,2,9,1")["conditions"] == [2]
    hits("effect Brann blessed --add-sides 10\neffect Brann winded --sides 2")
    assert (dice(hits, "Brann"), hits("show Brann")["dodge"]) == ("2d68", "1d60")
    assert odds(hits, "strike Brann Ogre") == odds(hits, "strike 3d73 d30")
    assert "2d6 [" in hits("strike Brann Ogre --faces 1,2,2,85,2,3")["text"]
    hits.refuses("effect Brann odd --add-sides 1 --bleed 1", IllegalError, "add-sides")


def test_a_spell_rolls_its_own_dice(hits):
    hits("spell Brann ward --kind non-attack --dice 4 --sides 5\nspell Brann bolt --dice 3")
    assert hits("cast Brann ward --faces 65,2,2,2")["hits"] == 22
    assert odds(hits, "cast Brann ward") == odds(hits, "cast 4d65")
    assert odds(hits, "cast Brann bolt Ogre") == odds(hits, "strike 3d60 d30")
    hits("set Brann dice none --item bolt")
    assert odds(hits, "cast Brann bolt Ogre") == odds(hits, "strike 2d60 d30")


def test_a_dodge_die_of_their_own_takes_a_predicament_and_leaves_attacks_alone(hits):
    hits("fighter Skiff --dice 2d40 --dodge 20")
    assert odds(hits, "strike Brann Skiff") == odds(hits, "strike 2d60 d20")
    hits("strike Skiff Brann --faces 1,2,75,1")
    assert (dice(hits, "Skiff"), hits("show Skiff")["dodge"]) == ("2d35", "1d15")


def test_damage_dice_come_after_the_dodge_and_before_the_d100(hits):
    hits("weapon Brann cannon --vehicle 2 --damage 2d10 --bonus 1\nset Ogre armor 5")
    struck = hits("strike Brann Ogre --faces 60,2,5,7,1,10")
    assert (struck["hits"], struck["severity"], struck["damage"]) == (10, 30, 13)
    assert hits("overrule hit")["damage"] == 4
    assert hits("overrule --total 20")["damage"] == 16
    hits.refuses("weapon Brann dud --damage 2x", NotationError, "damage")
    hits("set Brann damage 300d100 --item cannon")
    assert "5 seconds" in hits.refuses("strike Brann Ogre --odds", LimitError)


def test_a_one_on_a_single_damage_die_is_a_misfire(hits):
    hits("weapon Brann cannon --damage 1d20 --bonus 3\nspar Brann Ogre")
    struck = hits("strike Brann Ogre --faces 60,2,5,1")
    assert (struck["damage"], struck["severity"], hits("show")["spar"]["Brann"]) == (0, None, 0)
    outcomes, damage = odds(hits, "strike Brann Ogre")
    lands = Fraction(outcomes["hit"]) + Fraction(outcomes["critical"])
    assert Fraction(damage["0"]) == 1 - lands * Fraction(19, 20)
    attack = Attack(2, 60, 30, damage="1d20")
    struck = strike(GivenDice([60, 2, 5]), attack)
    assert [land(GivenDice(f), attack, struck).damage for f in ([1], [7, 10])] == [0, 14]


def test_a_ruined_cannon_deals_its_own_roll_twice(hits):
    hits("weapon Brann cannon --kind gun --damage 1d20")
    fumble(hits, 85, then="9,1")
    assert losses(hits) == {"Brann": 9}


@pytest.mark.parametrize(("row", "damage"), [(45, 14), (55, 6)])
def test_a_dodge_of_one_against_unfriendly_fire_is_a_critical_hit(hits, row, damage):
    hits("weapon Brann club --throwable")
    fumble(hits, row)
    answer = hits("answer Ogre\nanswer yes --faces 1,3,4,35")
    assert (answer["outcome"], answer["severity"]) == ("critical", 35)
    assert (hp(hits, "Ogre"), effects(hits, "Ogre")) == (60 - damage, ["battered"])
    assert hits("overrule hit")["damage"] == damage // 2


def test_with_dodges_off_nobody_is_asked_or_rolls_to_dodge(hits):
    hits("rule dodges off")
    assert hits("strike Brann Ogre --faces 15,2")["damage"] == 1
    assert "dodged" not in odds(hits, "strike Brann Ogre")[0]
    fumble(hits, 45)
    hits("answer Ogre --faces 3,4")
    assert (hp(hits, "Ogre"), questions(hits)) == (52, [])


def test_with_criticals_off_every_hit_and_miss_is_ordinary(hits):
    hits("rule criticals off")
    found = [
        hits(line)["outcome"]
        for line in (
            "strike Brann Ogre --faces 1,2",
            "strike Brann Ogre --faces 15,1,30",
            "cast Brann --faces 60,60",
            "cast Brann --faces 1,1",
            "strike Brann Ogre --faces 60,60,1",
        )
    ]
    assert found == ["miss", "dodged", "hit", "miss", "hit"]
    assert (hp(hits, "Ogre"), questions(hits)) == (40, [])
    hits.refuses("overrule critical", UnknownError, "outcome")


def test_the_worst_target_can_be_a_thing_but_not_a_misspelt_name(hits):
    assert "or the name of a thing" in fumble(hits, 93)["text"]
    assert "Ogre" in hits.refuses("answer Ogree", IllegalError, "reply").replace("Ogree", "")
    hits("answer the rope")
    assert "critical hit on a thing: the rope." in hits("log")["entries"][-1]["text"]
    assert (losses(hits), questions(hits)) == ({}, [])

"""Orders that are refused, overruled or undone."""

import pytest

from ringside import critical, effects, fumble, hp, losses, questions
from rollkeeper.errors import IllegalError, UnknownError, UnreadableError


@pytest.mark.parametrize(
    ("before", "order", "words"),
    [
        ("", "strike Brann Orge", "Ogre?"),
        ("", "strike Brann Ogre --faces 61,2", "d60 cannot show 61"),
        ("", "strike Brann Ogre --faces 20,20", "1d30 is still needed for the dodge"),
        ("", "strike Brann Ogre --faces 20,20,3,3", "Too many faces"),
        ("", "strike 101d20 d20", "100 dice"),
        ("", "fighter Wisp --dice 2d1", "2d60"),
        ("weapon Brann pike\nstrike Brann Ogre --faces 1,2,55,1", "strike Brann Ogre", "broken"),
        ("effect Brann maimed --kind disabled", "strike Brann Ogre", "right arm"),
        ("effect Brann spent --sides 59", "strike Brann Ogre", "too few sides"),
        ("spell Brann nova --cost 41", "cast Brann nova Ogre", "costs 41 EP and Brann has 40"),
        ("spell Brann gate --cost 41 --kind non-attack", "cast Brann gate", "costs 41 EP"),
        ("", "recover Brann", "no dropped weapon"),
        ("", "end Brann --all", "no effect"),
        ("strike Brann Ogre --faces 1,2,45", "answer nobody Ogre", "one or the other"),
        ("strike Brann Ogre --faces 1,2,45", "answer Dragon", "nobody, Brann or Ogre"),
    ],
)
def test_an_impossible_order_says_why_and_changes_nothing(hits, before, order, words):
    if before:
        hits(before)
    assert words in hits.refused(order)


@pytest.mark.parametrize(
    ("before", "order", "kind", "field"),
    [
        ("", "strike Brann Brann", IllegalError, "target"),
        ("", "strike Brann Ogre --with pike", UnknownError, "with"),
        ("", "strike 2d60 d20 --with pike", IllegalError, "type"),
        (
            "spell Brann gate --kind non-attack",
            "strike Brann Ogre --with gate",
            IllegalError,
            "with",
        ),
        ("spell Brann nova", "cast Brann nova", IllegalError, "target"),
        ("weapon Brann pike", "cast Brann pike Ogre", IllegalError, "spell"),
        ("weapon Brann pike", "repair Brann pike", IllegalError, "item"),
        ("", "cast 2d60 nova Ogre", IllegalError, "spell"),
        ("", "bandage Ogre", IllegalError, "name"),
        ("", "effect Ogre gash --sides 5 --bleed 1", IllegalError, "bleed"),
        ("", "effect Ogre dazed --kind negative", UnreadableError, "kind"),
        ("", "answer", UnknownError, None),
        ("strike Brann Ogre --faces 20,20,3", "overrule --severity 50", IllegalError, "severity"),
    ],
)
def test_an_impossible_order_is_refused_for_the_field_at_fault(hits, before, order, kind, field):
    if before:
        hits(before)
    hits.refuses(order, kind, field)


def test_one_undo_takes_back_an_attack_with_all_that_it_caused(band):
    band("spell Brann nova --cost 5 --type cutting\neffect Mira off guard --kind wide-open")
    before = band.records()
    band("cast Brann nova Ogre --faces 1,2,35,2,60,2,5,95")
    assert (losses(band), questions(band)) == ({"Mira": 60}, ["lethal"])
    after = band.records()
    band("undo")
    assert band.records() == before
    band("redo")
    assert band.records() == after


@pytest.mark.parametrize(
    ("ruling", "lost", "wounds"),
    [
        ("dodged", {}, []),
        ("miss", {}, []),
        ("hit", {"Ogre": 10}, []),
        ("--severity 55", {"Ogre": 20}, ["broken bone"]),
        ("--damage 3", {"Ogre": 3}, ["shattered bone"]),
        ("fumble --faces 85,2,3", {"Brann": 5}, []),
    ],
)
def test_an_overruled_critical_is_carried_out_afresh(hits, ruling, lost, wounds):
    critical(hits, 92)
    first = hits.records()
    hits(f"overrule {ruling}")
    assert (losses(hits), effects(hits, "Ogre")) == (lost, wounds)
    assert questions(hits) == ["lethal"] * (ruling == "--damage 3")
    assert [entry["overruled"] for entry in hits("log")["entries"][-2:]] == [True, False]
    hits("undo")
    assert hits.records() == first


def test_a_hit_can_be_made_critical(hits):
    answer = hits("strike Brann Ogre --faces 20,20,3\noverrule critical --faces 55")
    assert (answer["severity"], hp(hits, "Ogre")) == (55, 52)


def test_a_fumble_can_be_moved_to_another_row(hits):
    fumble(hits, 85, then="5,5")
    assert "35 (overruled from 85)" in hits("overrule --severity 35")["text"]
    assert (losses(hits), effects(hits, "Brann")) == ({}, ["wide open"])


def test_the_dice_of_an_answer_can_be_overruled(hits):
    fumble(hits, 45)
    hits("answer\nanswer yes --faces 2,3,3")
    assert hits("overrule dodged")["text"].endswith("Dodged.")
    assert (losses(hits), questions(hits)) == ({}, [])


def test_a_spell_a_healing_and_a_bleed_can_be_overruled(hits):
    assert hits("cast Brann --faces 20,20\noverrule --total 9")["hits"] == 9
    hits("effect Ogre gash --bleed 2d6\nround --faces 6,6\noverrule --total 7")
    hits("heal Ogre --by Brann --faces 9,9\noverrule --total 2")
    assert hp(hits, "Ogre") == 55


def test_a_second_overruling_replaces_the_first(hits):
    hits("spell Brann nova --cost 5\ncast Brann nova Ogre --faces 60,2,5,92")
    hits("overrule --severity 55\noverrule --damage 3")
    assert (losses(hits), effects(hits, "Ogre")) == ({"Ogre": 3}, ["broken bone"])
    assert (hits("show Brann")["ep"], questions(hits)) == (35, [])


def test_questions_can_be_answered_out_of_order_or_all_at_once(band):
    fumble(band, 45)
    latest = fumble(band, 96)["question"]
    band(f"answer The roof falls in --question {latest}")
    assert questions(band) == ["nearby"]
    band("answer --all --faces 1,2,3,3")
    assert (losses(band), questions(band)) == ({"Ogre": 6}, [])


def test_a_question_outlives_the_removal_of_its_default(band):
    fumble(band, 65)
    band("remove Mira\nanswer --faces 2")
    assert losses(band) == {"Brann": 2}

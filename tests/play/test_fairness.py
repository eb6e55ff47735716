"""The fairness report: whose dice are counted, and its verdict on their faces."""

import math
import random
from collections import Counter

import pytest

from rollkeeper.errors import UnknownError
from rollkeeper.play.dice.fairness import _Sample
from rollkeeper.seats.visibility import GAME_MASTER


def counts(play, line="fairness", seat=GAME_MASTER):
    rows = play(line, seat)["dice"]
    return {(row["name"], row["sides"], row["by_hand"]): row["count"] for row in rows}


def report(play, faces, sides):
    return play(f"roll {len(faces)}d{sides} --faces {','.join(map(str, faces))}\nfairness")


def test_dice_are_counted_by_person_die_and_source(solar):
    solar("rule players-give-faces on")
    solar("roll 3d6+1d20 --faces 1,6,...", solar.seat("Fhet"))
    solar("roll 2d6+1d1")
    assert counts(solar) == {
        ("Fhet's player", 6, True): 2,
        ("Fhet's player", 6, False): 1,
        ("Fhet's player", 20, False): 1,
        ("Game master", 6, False): 2,
    }
    assert counts(solar, "fairness game") == {("Game master", 6, False): 2}
    assert "Game master?" in solar.refuses("fairness gane", UnknownError, "name")


def test_what_the_game_master_rolls_for_a_character_is_theirs_under_any_name(solar):
    solar("""
        test kay agility --faces 5
        resist Kaylia Fhet agility --positive 1 --faces 3,4,5
        attack Void Fhet --faces 2
        rename Kaylia Zed
        rename Fhet Kaylia
        test kay agility --faces 5
        test Zed agility --faces 5
    """)
    assert counts(solar) == {
        ("Zed", 20, True): 4,
        ("Kaylia", 20, True): 2,
        ("Game master", 20, True): 1,
    }


def test_a_dodge_is_the_targets(hits):
    hits("strike Brann Ogre --faces 40,41,12")
    assert counts(hits) == {("Brann", 60, True): 2, ("Ogre", 30, True): 1}


def test_a_die_counts_once_however_it_is_undone_or_overruled(solar):
    solar("roll 1d8\nundo\nredo\nundo\nroll 1d10 --faces 3\nundo")
    solar("attack Kaylia Void --faces 19\noverrule success --faces 2\noverrule failure")
    solar("overrule success")
    assert counts(solar) == {
        ("Game master", 8, False): 1,
        ("Kaylia", 20, True): 1,
        ("Kaylia", 6, True): 1,
    }


def test_a_player_counts_only_dice_that_they_may_see(solar):
    fhet, kaylia = solar.seat("Fhet"), solar.seat("Kaylia")
    solar("roll 1d4 --secret\nroll 1d8 --blind\nroll 1d10", fhet)
    solar("opponent Lurker --hd 2 --hidden\nattack Lurker Fhet --faces 2\nroll 1d12 --secret")
    seen = [{sides for _, sides, _ in counts(solar, seat=s)} for s in (kaylia, fhet, GAME_MASTER)]
    assert seen == [{10}, {4, 10}, {4, 8, 10, 12, 20}]


def test_one_adventure_can_be_counted_alone(solar):
    assert solar("fairness")["text"] == "There are no dice to count yet."
    solar("roll 1d4\nadventure\ntest Fhet agility")
    assert counts(solar, "fairness --adventure 1") == {("Fhet", 20, False): 1}


@pytest.mark.parametrize(
    ("faces", "sides", "verdict"),
    [
        ([20, 20, 20], 20, "too few to tell"),
        ([1, 2, 3, 4, 5, 6] * 10, 6, "ordinary"),
        ([1, 2, 3, 4, 5, 6] * 5 + [5, 6] * 8, 6, "high, within luck"),
        ([20] * 8, 20, "far too many 20s"),
        (list(range(11, 21)) * 4, 20, "far too high"),
        (list(range(1, 11)) * 4, 20, "far too low"),
        ([1, 2, 4, 5, 6] * 20, 6, "far too few 3s"),
    ],
)
def test_the_verdict_fits_the_faces(solar, faces, sides, verdict):
    answer = report(solar, faces, sides)
    (row,) = answer["dice"]
    assert (row["verdict"], row["average"]) == (verdict, sum(faces) / len(faces))
    assert row["suspect"] == verdict.startswith("far") == ("hardly explain" in answer["text"])


@pytest.mark.parametrize("count", [10, 30, 100, 400])
def test_a_fair_coin_is_suspected_exactly_as_seldom_as_promised(count):
    samples = {n: _Sample(2, +Counter({1: n, 2: count - n})) for n in range(count + 1)}
    ways = sum(math.comb(count, n) for n, sample in samples.items() if sample.oddity(1))
    assert ways * 1000 < 2**count


def test_fair_dice_are_seldom_suspected_and_mostly_in_the_usual_range():
    chance = random.Random(1)
    samples = [
        _Sample(sides, Counter(chance.choices(range(1, sides + 1), k=count)))
        for sides in (6, 20, 100)
        for count in (20, 60, 200)
        for _ in range(400)
    ]
    assert sum(bool(each.oddity(1)) for each in samples) <= len(samples) / 1000
    assert 0.93 < sum(each.ordinarily() == "ordinary" for each in samples) / len(samples) < 0.97

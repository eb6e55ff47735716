"""Last time."""

from datetime import UTC, datetime, timedelta

import pytest

from rollkeeper.play.log.recap import recap
from rollkeeper.referee import referee
from rollkeeper.seats.visibility import ONLOOKER

EVENING = """
    adventure The Glass Moon
    opponent Lurker --hd 1 --hidden
    round
    attack Kaylia Void --faces 8
    answer maximum --faces 6
    harm Lurker 9
    round
    harm Fhet 2
    encounter
    durability Kaylia pistol --faces 6
    luck Kaylia --faces 6
    luck Kaylia --faces 6
    luck Kaylia --faces 6
    undo
    luck Fhet --secret --faces 6
    test Fhet agility --faces 20
    overrule success
    set Kaylia luck 0
    note The gate is shut
    note A spy --secret
    note Never mind
    undo
"""


def sections(answer):
    return {each["title"]: each["lines"] for each in answer["sections"]}


@pytest.fixture
def days_ago(monkeypatch):
    """Sets the clock that stamps entries."""

    def go_back(days):
        class Then(datetime):
            @classmethod
            def now(cls, zone):
                return datetime.now(zone) - timedelta(days=days)

        monkeypatch.setattr(referee, "datetime", Then)

    return go_back


def test_the_players_edition_has_what_stands_and_no_secret(solar):
    solar(EVENING)
    told = sections(solar("recap --players"))
    assert told.pop("Criticals and fumbles")[0].startswith("A critical: Kaylia attacks Void")
    assert told == {
        "The story": ["Adventure 1 begins: The Glass Moon."],
        "Fights": ["A fight, of 2 rounds: Void Sentinel fell; Fhet took damage."],
        "Luck lost": ["Kaylia lost 2."],
        "Gear worn": ["Kaylia's heavy pistol went from Durability 3 to 2."],
        "Notes": ["The gate is shut."],
    }
    whole = sections(solar("recap"))
    assert len(whole["Criticals and fumbles"]) == 1
    assert "Void Sentinel and Lurker fell" in whole["Fights"][0]
    assert whole["Notes"] == ["The gate is shut.", "A spy. (Secret.)"]
    assert whole["Luck lost"] == ["Kaylia lost 2.", "Fhet lost 1."]
    assert sections(solar("recap", solar.seat("Fhet")))["Luck lost"] == whole["Luck lost"]


def test_a_spar_is_told_by_its_score_and_is_no_fight(hits):
    hits("spar Brann Ogre --to 50\nstrike Brann Ogre --faces 30,20,5")
    score = hits("show")["spar"]["Brann"]
    assert score > 0
    told = sections(hits("encounter\nrecap"))
    assert told == {"Matches": [f"Spar to 50: Brann {score}, Ogre 0. It is undecided."]}


def test_a_spar_that_was_conceded_is_not_told_as_the_leaders_win(hits):
    hits("spar Brann Ogre --to 50\nstrike Brann Ogre --faces 30,20,5\nconcede Brann")
    (told,) = sections(hits("recap"))["Matches"]
    assert "Ogre wins" in told


def test_last_time_is_neither_the_preparation_since_nor_tonight(campaign, days_ago):
    days_ago(7)
    game = campaign("hits")
    assert game("recap")["sections"] == []
    game("roll 1d6\nnote Played")
    days_ago(3)
    game("roll 1d6 --secret\nnote Prepared")
    assert sections(game("recap")) == {"Notes": ["Played."]}
    days_ago(0)
    game("roll 1d6\nnote Tonight")
    assert sections(game("recap")) == {"Notes": ["Tonight."]}
    assert sections(game("recap --earlier 1")) == {"Notes": ["Played."]}
    over = recap(game.store, game.store.state(), ONLOOKER, now=datetime.now(UTC))
    assert over.sections == {"Notes": ["Played."]}


@pytest.mark.parametrize(("harm", "fate"), [(1, "took damage"), (59, "fell")])
def test_a_real_wound_is_told_though_its_bearer_has_sparred(hits, harm, fate):
    hits(f"spar Brann Ogre --to 50\nstrike Brann Ogre --faces 30,20,5\nharm Ogre {harm}")
    assert sections(hits("recap"))["Fights"] == [f"A fight: Ogre {fate}."]


@pytest.mark.parametrize("second_chance", ["push Kaylia --faces 12", "allow Kaylia"])
def test_a_loss_that_was_taken_back_or_that_an_edit_made_is_no_loss(solar, second_chance):
    solar("set Kaylia willpower 14\nsanity Kaylia --difficulty 3 --faces 2,2\nedit Fhet luck=1")
    assert sections(solar("recap")) == {"Sanity lost": ["Kaylia lost 2."]}
    assert sections(solar(f"{second_chance}\nrecap")) == {}


def test_a_death_by_the_answer_dies_is_told(hits):
    hits("set Ogre side friends\nround\nstrike Brann Ogre --faces 60,45,1,100\nanswer dies")
    told = sections(hits("recap"))
    assert told["The story"] == ["Ogre has died."]
    assert told["Fights"] == ["A fight, of 1 round: Ogre died."]
    assert "died" not in hits("overrule miss --entry 5\nrecap")["text"]


def test_levels_contests_and_those_felled_before_the_first_turn_are_told(solar):
    solar("advance Fhet agility --faces 1\nresist Kaylia Fhet physique --faces 9,5")
    told = sections(solar("harm Void 99\nturn\nencounter\nrecap"))
    assert told["The story"][0].startswith("Fhet reaches Level 2")
    assert told["Fights"] == [
        "A fight, of 1 round: nobody was hurt.",
        "Outside a fight: Void Sentinel fell.",
    ]
    (contest,) = told["Contests"]
    assert "Kaylia wins" in contest


def test_a_death_that_is_settled_after_its_fight_belongs_to_it(hits):
    hits("round\nstrike Brann Ogre --faces 60,45,1,100\nencounter\nanswer dies")
    assert sections(hits("recap"))["Fights"] == ["A fight, of 1 round: Ogre died."]


def test_a_spar_that_is_won_as_a_round_begins_is_told_as_won(hits):
    hits("turn\nspar Brann Ogre --to 5\nstrike Brann Ogre --faces 30,20,3\nauto --faces 10,11,9")
    (told,) = sections(hits("recap"))["Matches"]
    assert "Brann wins" in told


def test_a_spar_that_is_conceded_before_any_blow_is_a_match_too(hits):
    (told,) = sections(hits("roll 1d6\nspar Brann Ogre\nconcede Brann\nrecap"))["Matches"]
    assert "Ogre wins" in told


@pytest.mark.parametrize("fate", ["retire Fhet --dead", "harm Fhet 99"])
def test_a_fate_from_before_a_fight_is_not_told_as_part_of_it(solar, fate):
    solar(f"{fate}\nround\nattack Kaylia Void --faces 5,1")
    fight, outside = sections(solar("recap"))["Fights"]
    assert "Fhet" not in fight and "Fhet" in outside

"""Foes whom the referee plays, and questions that outlast a blow."""

import pytest

from rollkeeper.errors import IllegalError
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.journal import journal_chunks


@pytest.fixture
def pair(campaign):
    play = campaign("hits")
    play("fighter Mira --dice 2d60 --hp 40 --side heroes\nfighter Ogre --dice 3d90 --side foes")
    return play


def test_a_played_foe_keeps_to_its_spar(pair):
    pair("fighter Ann --dice 2d60 --side heroes\nspar Mira Ogre\nturn")
    played = pair("strike Mira Ogre --faces 20,3,5\nauto --faces 30,30,5,4")
    assert "Ogre strikes Mira" in played["text"] and "The score is" in played["text"]
    assert pair.record("Mira").health == 40 and pair.record("Mira").temporary
    assert "It is Mira's blow" in pair("turn Ogre\nauto")["text"]
    pair("strike Mira Ogre --faces 20,3,5")


def test_with_no_game_master_a_button_strikes_the_foes_blow(pair):
    mira = pair.seat("Mira")
    pair("rule no-game-master on\nspar Mira Ogre\nstrike Mira Ogre --faces 20,3,5")
    (blow,) = (each for each in offers(pair.store.state(), mira) if each.verb == "auto")
    played = pair(blow.line, mira)
    assert (played["turns"], played["round"]) == (["Ogre"], 0) and "sparring" in played["text"]


def test_the_journal_keeps_a_foes_turn_in_its_round(pair):
    pair("turn\nauto --faces 30,30,5,4")
    journal = "".join(journal_chunks(pair.store, GAME_MASTER, "markdown"))
    assert "Round 1" in journal and "Round 2" not in journal
    pair("order Ogre Mira\nturn Mira\nauto --faces 12,12,5,4")
    assert "Round 3" in "".join(journal_chunks(pair.store, GAME_MASTER, "markdown"))


def test_a_foe_who_cannot_strike_is_named(pair):
    assert "Ogre has too few" in pair("effect Ogre weak --sides 90\nturn\nauto")["text"]


def test_a_foe_is_said_to_pick_up_its_weapon(pair):
    pair("weapon Ogre spear --throwable\nstrike Ogre Mira --faces 1,2,3,55\nanswer nobody")
    assert "Ogre spends a turn to recover the spear" in pair("turn\nauto")["text"]


@pytest.mark.parametrize(("amount", "fate"), [("1", "dead"), ("full", "")])
def test_someone_healed_in_full_lives_by_default(pair, amount, fate):
    orc = pair("fighter Orc --dice 2d20 --hp 60\nshow Orc")["id"]
    pair(f"strike Mira Orc --faces 60,45,1,95\nheal Orc {amount}\nanswer")
    assert pair.store.state().loaded[orc].departed == fate


@pytest.mark.parametrize("line", ["give Mira party longbow", "consume Mira longbow"])
def test_a_weapon_stays_while_its_question_is_open(pair, line):
    pair("fighter Ann --dice 2d60 --side heroes\nweapon Mira longbow")
    assert pair("strike Mira Ogre --faces 1,2,65")["question"]
    pair.refuses(line, IllegalError, "item")
    pair(f"answer nobody\n{line}")

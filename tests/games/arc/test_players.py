"""What a player's seat may do and learn in a fight."""

import json

import pytest

from ringside import fumble, hp, losses
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError


@pytest.fixture
def ambush(band):
    band("fighter Lurker --dice 2d77 --hp 913 --side heroes --hidden")
    band("weapon Lurker garrotte --type cutting --throwable\nspell Lurker gloom --cost 3")
    return band


def all_seen(play, seat):
    """The log and the table, without the clock, whose digits could look like a secret's."""
    log = [{**entry, "time": ""} for entry in play("log", seat)["entries"]]
    return json.dumps([log, play("show", seat)])


@pytest.mark.parametrize(
    "lines",
    [
        "strike Lurker Brann --faces 77,2,5,92\nanswer\nround",
        "strike Brann Lurker --type cutting --faces 60,2,5,99\nround\nanswer\nundo\nredo",
        "strike Lurker Brann --faces 20,2,3\noverrule --damage 9\nundo\nundo",
        "cast Lurker gloom Brann\ncast Lurker\nrest",
        "harm Brann 9\nheal Brann --by Lurker\nheal Lurker --by Brann",
        "effect Lurker gash --bleed 1d6\nbandage Lurker --by Brann --faces 2,2,1\nencounter",
        "order Lurker Brann\nturn\nturn\nturn Lurker\nremove Lurker",
        "strike Brann Ogre --faces 1,2,45\nanswer Lurker Mira --faces 2\nanswer no",
        "strike Brann Ogre --faces 1,2,92\nanswer Lurker",
        *(
            f"strike Lurker Brann {options} --faces 1,2,{row},...\n"
            "strike Lurker Brann --with unarmed --faces 1,2,99\nanswer --all"
            for options in ("", "--with gloom")
            for row in (35, 45, 55, 65, 75, 85, 95)
        ),
    ],
)
def test_a_hidden_fighter_leaves_no_trace_for_a_player(ambush, lines):
    seat = ambush.seat("Brann")
    for line in lines.splitlines():
        ambush(line)
        seen = all_seen(ambush, seat)
        for secret in ("Lurker", "garrotte", "gloom", "d77", "913"):
            assert secret not in seen, line


def test_players_see_what_a_hidden_attacker_does_to_them_and_not_the_dice(ambush):
    seat = ambush.seat("Brann")
    for lines, text in (
        ("strike Lurker Brann --with unarmed --faces 20,2,1,5", "takes 4 damage, leaving 36"),
        ("strike Lurker Ogre --faces 1,2,65\nanswer --faces 2,3", "takes 5 damage, leaving 31"),
    ):
        ambush(lines)
        entry = ambush("log", seat)["entries"][-1]
        assert entry["text"] == f"Brann {text} of 40 HP."
        assert (entry["throws"], entry["result"]) == ([], {})


@pytest.mark.parametrize(
    "line",
    [
        "strike Brann {}",
        "strike Brann {} --odds",
        "strike {} Ogre",
        "heal {} --by Brann",
        "bandage Brann --by {}",
        "cast Brann nova {}",
        "show {}",
        "answer {}",
    ],
)
def test_a_refusal_is_the_same_whether_or_not_someone_is_hidden(ambush, line):
    seat = ambush.seat("Brann")
    ambush("spell Brann nova")
    tries = [line.format(name) for name in ("Lurker", "Lur", "Lurkre")]
    with_them = [ambush.refused(each, seat) for each in tries]
    ambush("remove Lurker")
    assert with_them == [ambush.refused(each, seat) for each in tries]


def test_a_secret_attack_and_all_its_sequels_stay_with_the_roller(band):
    brann, mira = band.seat("Brann"), band.seat("Mira")
    before = band("log", mira)["entries"]
    fumble(band, 45, "--secret")
    band("answer Mira\nanswer yes --faces 2,3,3\noverrule --damage 1\nundo")
    band("strike Brann Mira --secret --faces 60,2,5,55")
    assert band("log", mira)["entries"] == before
    assert len(band("log", brann)["entries"]) == len(before) + 6
    assert band("show Mira", mira)["effects"][0]["cause"] == "something unseen"


def test_a_players_fumble_waits_for_the_game_master(band):
    seat = band.seat("Brann")
    band("rule players-give-faces on")
    answer = band("strike Brann Ogre --faces 1,2,65", seat)
    assert (answer["outcome"], answer.get("next")) == ("fumble", None)
    assert "For the game master" in answer["text"]
    band.refuses("answer nobody", UnknownError, seat=seat)
    band("answer nobody\nundo")
    band("answer --faces 1,1")
    assert losses(band) == {"Mira": 2}


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("strike Ogre Brann", None),
        ("strike 9d100 Ogre", None),
        ("strike Brann Ogre --no-dodge", "no-dodge"),
        ("strike Brann Ogre --bonus 5", "bonus"),
        ("strike Brann Ogre --faces 60,60,1,99", None),
        ("heal Brann full", "amount"),
        ("heal Brann --by Ogre", None),
        ("end Brann --all", None),
        ("overrule hit", None),
        ("duel Brann Ogre", None),
        ("round", None),
    ],
)
def test_a_player_cannot_act_for_others_or_as_the_game_master(hits, line, field):
    hits.refuses(line, ForbiddenError, field, seat=hits.seat("Brann"))


def test_only_the_game_master_can_have_the_fallen_act(hits):
    hits("set Brann hp 0")
    for line in ("strike Brann Ogre", "heal Brann", "cast Brann"):
        hits.refuses(line, IllegalError, seat=hits.seat("Brann"))
        hits(f"{line}\nundo")
    hits("strike Brann Ogre --faces 20,20,3")
    assert hp(hits, "Ogre") == 56

"""What a player may do, and what must never reach one."""

import json
from dataclasses import replace

import pytest

from playing import CAST
from rollkeeper import RollkeeperError
from rollkeeper.errors import ForbiddenError, HiddenOddsError, IllegalError, UnknownError


def all_that_is_seen(play, seat):
    return json.dumps([play(line, seat) for line in ("log", "show")])


def latest_seen(play, seat):
    entry = play("log")["entries"][-1]["entry"]
    return next((e for e in play("log", seat)["entries"] if e["entry"] == entry), None)


def heard(play, line, seat):
    try:
        return play(line, seat)
    except RollkeeperError as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    "line",
    [
        "test {} agility",
        "sanity {}",
        "luck {} --refuse",
        "complication {}",
        "attack {} Void",
        "item {} rope",
        "use {} pistol",
        "durability {} pistol",
        "lasts {} pistol",
        "rundown {}",
        "push {}",
    ],
)
def test_a_player_acts_for_their_own_character_alone(solar, line):
    solar("test Kaylia agility --faces 12")
    solar.refuses(line.format("Kaylia"), ForbiddenError, seat=solar.seat("Fhet"))
    assert solar(line.format("Kaylia"), solar.seat("Kaylia"))["text"]


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("allow Kaylia", None),
        ("warn Kaylia nothing", None),
        ("threat Void Kaylia agility", None),
        ("resist Kaylia Fhet agility", None),
        ("call luck", None),
        ("curse Fhet", None),
        ("upkeep --used", None),
        ("opponent Rat --hd 1", None),
        ("use party fuel", None),
        ("test Kaylia agility --faces 8", None),
        ("test Kaylia agility --hide-difficulty", "hide-difficulty"),
        ("attack Kaylia Void --bonus 9", "bonus"),
        ("attack Void Fhet", None),
        ("push Kaylia --stakes nothing", "stakes"),
    ],
)
def test_a_player_cannot_do_the_overlords_part(solar, line, field):
    solar("item party fuel\nuse Kaylia pistol\ntest Kaylia agility --difficulty 2 --faces 1")
    solar.refuses(line, ForbiddenError, field, seat=solar.seat("Kaylia"))
    assert solar(line)["entry"]


def test_a_bare_score_does_not_let_a_player_use_the_partys_gear(solar):
    solar("item party fuel")
    solar.refuses("test 8 --with fuel", IllegalError, "with", seat=solar.seat("Kaylia"))


def test_only_the_attackers_player_picks_the_critical(solar):
    solar("attack Void Kaylia --faces 20")
    solar.refuses("answer", UnknownError, seat=solar.seat("Kaylia"))
    solar("attack Kaylia Void --faces 8")
    solar.refuses("answer", UnknownError, seat=solar.seat("Fhet"))
    assert solar("answer maximum", solar.seat("Kaylia"))["damage"] > 6


def test_a_player_who_is_down_can_neither_attack_nor_push_an_attack(solar):
    solar("attack Kaylia Void --faces 12\nharm Kaylia 13")
    solar.refuses("attack Kaylia Void", IllegalError, seat=solar.seat("Kaylia"))
    solar.refuses("push Kaylia", IllegalError, seat=solar.seat("Kaylia"))
    solar("undo")
    solar("push Kaylia\nattack Kaylia Void", solar.seat("Kaylia"))


@pytest.mark.parametrize(
    "lines",
    [
        "test Kaylia agility --secret --faces 12\npush Kaylia",
        "test Kaylia agility --secret --difficulty 2 --faces 1\nwarn Kaylia x\nallow Kaylia",
        "sanity Kaylia --secret",
        "luck Kaylia --secret",
        "durability Kaylia pistol --secret",
        "attack Kaylia Void --secret --faces 8\nanswer",
        "call agility Kaylia --secret\ntest Kaylia agility",
        "call luck Kaylia --secret\nluck Kaylia --refuse",
        "call luck Kaylia --secret\nwithdraw",
    ],
)
def test_a_secret_roll_and_all_that_follows_reach_only_its_roller(solar, lines):
    solar("test Kaylia agility --vs Void --faces 5")
    for line in lines.splitlines():
        told, hers = solar(line), latest_seen(solar, solar.seat("Kaylia"))
        assert hers["entry"] == told["entry"]
        # The game master also reads a foe's totals, and the chance of each who is called on.
        assert hers["text"] == told["text"] or line.startswith(("answer", "call luck"))
        assert latest_seen(solar, solar.seat("Fhet")) is None


def test_both_sides_of_a_secret_contest_hear_how_a_push_changes_it(solar):
    solar("character Oru --physique 9 --agility 9 --intellect 9 --willpower 9")
    solar("resist Kaylia Fhet agility --secret --faces 12,3\npush Kaylia --faces 7")
    assert "Kaylia wins" in latest_seen(solar, solar.seat("Fhet"))["text"]
    assert latest_seen(solar, solar.seat("Oru")) is None


PROBES = (
    "test Kaylia agility --odds",
    "test Kaylia agility --vs Lurker",
    "attack Kaylia Lurker --odds",
    "push Kaylia --odds",
    "show Kaylia",
    "show",
)


def players_evening(play, secret, own):
    """Everything that Kaylia's player hears, with times left out."""
    seat = play.seat("Kaylia")
    play(f"rule players-give-faces on\n{secret}")
    answers = [heard(play, line, seat) for line in (*PROBES, *own.splitlines(), *PROBES)]
    return answers, [entry | {"time": ""} for entry in play("log", seat)["entries"]]


@pytest.mark.parametrize(
    ("secret", "one", "other", "own"),
    [
        ("test Kaylia agility --blind --faces {}", 1, 12, "push Kaylia"),
        ("threat Void Kaylia agility --blind --faces {}", 1, 20, ""),
        ("resist Kaylia Fhet agility --blind --faces {}", "12,3", "3,20", "push Kaylia"),
        ("test Kaylia agility --hide-difficulty --difficulty {} --faces 12", 1, 9, ""),
        (
            "call agility --hide-difficulty --difficulty {}", 2, 9,
            "test Kaylia agility --faces 1\npush Kaylia --faces 12",
        ),
        (
            "call agility --blind --hide-difficulty --difficulty {}", 2, 6,
            "test Kaylia agility --faces 4\npush Kaylia",
        ),
        (
            "opponent Lurker --hidden --hd {}\ncall agility --vs Lurker", 2, 9,
            "test Kaylia agility --faces 12",
        ),
        (
            "opponent Lurker --hidden --hd {}\nattack Kaylia Lurker --faces 12", 2, 5,
            "push Kaylia --faces 7,3",
        ),
        (
            "opponent Lurker --hidden --hd 2\nresist Kaylia Lurker agility --faces 12,{}", 3, 11,
            "push Kaylia --faces 7",
        ),
        ("opponent Lurker --hidden --hd {}\nattack Lurker Kaylia --faces 19,3", 2, 9, ""),
    ],
)  # fmt: skip
def test_a_player_cannot_tell_two_campaigns_apart_by_their_secret(
    campaign, secret, one, other, own
):
    evenings, logs = [], []
    for value in (one, other):
        play = campaign("solar")
        play(CAST["solar"])
        evenings.append(players_evening(play, secret.format(value), own))
        logs.append([entry["text"] for entry in play("log")["entries"]])
    assert logs[0] != logs[1]
    assert evenings[0] == evenings[1]


@pytest.mark.parametrize(
    "lines",
    [
        "test Lurker\nthreat Lurker Kaylia agility\ntest Kaylia agility --vs Lurker",
        "resist Lurker Kaylia agility --faces 3,12\npush Kaylia --faces 7",
        "call agility --vs Lurker\ntest Kaylia agility\nwithdraw",
        "attack Lurker Kaylia --faces 20\nanswer negative",
        "attack Lurker Kaylia --faces 1\nanswer positive",
        "attack Kaylia Lurker --faces 8\nanswer positive",
        "attack Kaylia Lurker --faces 20\nanswer positive",
        "attack Kaylia Lurker --faces 1\nwarn Kaylia x\nallow Kaylia",
        "use Lurker fang\nuse Kaylia pistol\nencounter\nupkeep\ndurability Lurker fang",
        "rule gritty-criticals on\nattack Lurker Kaylia --faces 20,2,99\nanswer\nround",
        "rule gritty-criticals on\nattack Lurker Kaylia --faces 1,45\nanswer --all",
    ],
)
def test_a_hidden_opponent_is_never_named_to_a_player(solar, lines):
    solar("opponent Lurker --hd 4 --hidden\nitem Lurker fang --damage 1d6")
    for line in lines.splitlines():
        solar(line)
        seen = all_that_is_seen(solar, solar.seat("Kaylia"))
        assert "Lurker" not in seen, line
        assert "fang" not in seen, line


def test_a_player_hears_what_a_hidden_opponents_critical_did_to_them(solar):
    solar("opponent Lurker --hd 4 --hidden\nattack Lurker Kaylia --faces 20\nanswer --faces 1")
    assert "Kaylia takes 7 damage" in latest_seen(solar, solar.seat("Kaylia"))["text"]


def test_the_sanity_odds_of_several_characters_keep_a_hidden_difficulty(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    both = replace(kaylia, plays=kaylia.plays | fhet.plays)
    assert solar("sanity Kaylia,Fhet --odds", both)["odds"]
    solar("call sanity Fhet --difficulty 4 --hide-difficulty")
    solar.refuses("sanity Kaylia,Fhet --odds", HiddenOddsError, seat=both)

"""Speech, whispers, a roll's description, and how undo treats talk."""

import pytest

from playing import feed, told
from rollkeeper.errors import ForbiddenError, IllegalError, LimitError, UnknownError
from rollkeeper.referee import completion
from rollkeeper.referee.controls import undoable
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat


@pytest.fixture
def seats(solar):
    return solar.seat("Kaylia"), solar.seat("Fhet")


def test_speech_emotes_and_dice(solar, seats):
    for line, text in {
        "say Who's there?": "Kaylia: Who's there?",
        "/me bows": "Kaylia bows.",
        "::bows low::": "Kaylia bows low.",
        "/me 's hand shakes": "Kaylia's hand shakes.",
        "/w Fhet Look out!": "Kaylia whispers to Fhet: Look out!",
        "say /me winks --to gm": "To the Overlord: Kaylia winks.",
    }.items():
        assert solar(line, seats[0])["text"] == text
    answer = solar("say [[2d6+1]] guards and [[1d8[fire]]] dogs --as Innkeeper --faces 2,3,7")
    assert answer["totals"] == [6, 7] and answer["text"].startswith("Innkeeper: [")
    assert solar("overrule --total 3 --roll 2")["totals"] == [6, 3]
    solar.refuses("say " + "[[1d2]]" * 21, LimitError, "text")
    assert "bows" in solar.refused("/me")


@pytest.mark.parametrize(
    "line, total",
    [
        ("2d60 --faces 50,7", 57),
        ("/r 1d4+1 --faces 2", 3),
        ("//roll --faces 6,6", 12),
        ("//roll-dice2-sides60 --faces 60,1", 61),
        ("//roll -sides 20 -dice 1 --faces 20", 20),
    ],
)
def test_the_chat_rooms_dice(hits, line, total):
    assert hits(line)["total"] == total


def test_players_speak_only_for_themselves(solar, seats):
    solar("opponent Lurker --hd 1 --hidden")
    names = ("Fhet", "Lurker", "Nobody", '"Game master"')
    refusals = {
        solar.refuses(f"say Hi --as {n}", ForbiddenError, "as", seat=seats[0]) for n in names
    }
    assert len(refusals) == 1
    assert solar("say Hi --as kayl", seats[0])["text"] == "Kaylia: Hi"
    assert solar("say Hi --as Kay", Seat("k", "Kay", seats[0].plays))["text"] == "Kay: Hi"
    assert solar("say Hi", Seat("w", "Watcher"))["text"] == "Watcher: Hi"


def test_a_hidden_one_speaks_unnamed_and_hears_nothing(solar, seats):
    solar("opponent Lurker --hd 1 --hidden\nsay Boo --as Lurker\nsay Psst --to Lurker,Kaylia")
    assert "Someone: Boo" in feed(solar, seats[1]) and "Psst" in feed(solar, seats[0])
    assert "Lurker" not in told(solar, seats[0])
    solar.refuses("say Psst --to Lurker", IllegalError, "to")
    solar.refuses("say Psst --to Lurker", UnknownError, "to", seat=seats[0])
    assert completion.listeners(solar.store.state(), seats[0]) == ["gm", "Fhet"]


@pytest.mark.parametrize("words", ["xyzzy", "xyzzy [[1d6]]"])
def test_a_whisper_keeps_its_audience(solar, seats, words):
    solar("character Oru --roll\nsay Evening.")
    solar(f"say {words} --to Fhet", seats[0])
    for seat in (*seats, GAME_MASTER):
        assert told(solar, seat).count("xyzzy") >= 4
    solar("undo\nredo" + ("\noverrule --total 2" if "[[" in words else ""))
    assert "xyzzy" not in told(solar, solar.seat("Oru")) + told(solar, ONLOOKER)


@pytest.mark.parametrize(
    "roll, readers",
    [
        ("test Kaylia agility", [True, True]),
        ("roll 1d6", [True, True]),
        ("test Kaylia agility --secret", [True, False]),
        ("test Kaylia agility --blind", [False, False]),
        ("attack Lurker Kaylia", [False, False]),
    ],
)
def test_a_description_is_as_secret_as_its_roll(solar, seats, roll, readers):
    solar(f"opponent Lurker --hd 1 --hidden\n{roll} --describe xyzzy")
    assert ["xyzzy" in told(solar, seat) for seat in seats] == readers
    assert "<em>xyzzy.</em>" in told(solar, GAME_MASTER)


@pytest.mark.parametrize("rule", ["players-undo", "no-game-master"])
def test_undo_passes_over_others_talk_and_redo_survives_it(solar, seats, rule):
    kaylia, fhet = seats
    solar(f"rule {rule} on")
    roll = solar("roll 1d6", kaylia)["entry"]
    solar("say Ouch\nsay Psst --to gm", fhet)
    recent = solar.store.standings(list(solar.store.entries(1, solar.store.latest())))
    assert [undoable(solar.store.state(), s, recent) for s in (kaylia, GAME_MASTER)] == [roll] * 2
    assert solar("undo", kaylia)["target"] == roll
    solar("say Again?", fhet)
    assert solar("redo")["target"] == roll
    solar("say Oh", fhet)
    assert solar(f"undo --entry {roll}")["target"] == roll
    solar("say [[1d6]]", fhet)
    solar.refuses("redo", IllegalError)
    assert all(words in feed(solar, kaylia) for words in ("Ouch", "Again?", "Oh"))
    assert solar.store.verify(rebuild=False)


def test_undone_words_leave_the_players_feeds(solar, seats):
    solar("rule no-game-master on\nsay xyzzy\nundo")
    assert "xyzzy" not in told(solar, seats[0])
    solar.refuses("redo", IllegalError, seat=seats[0])
    solar("redo")
    assert feed(solar, seats[0]).count("xyzzy") == 1


def test_talk_does_not_hide_the_latest_roll_from_an_overruling(solar, seats):
    solar("test Kaylia agility --faces 15\nsay No!")
    assert solar("overrule success")["outcome"] == "success"


def test_the_recap_ends_with_the_last_words_and_what_waits(solar, seats):
    solar("say One.\nsay Two.\nsay Three.\nsay Four.\nsay Five.\ncall luck Kaylia --stakes rocks")
    mine, theirs = (solar("recap", seat)["text"] for seat in seats)
    assert "Five." in mine and "One." not in mine
    assert "rocks" in mine.partition("Waiting for you")[2] and "Waiting" not in theirs


def test_part_of_a_hidden_speakers_name_does_not_give_them_away(solar):
    solar('opponent "The Assassin" --hd 1 --hidden')
    assert solar("say Boo --as Assassin")["text"].startswith("Someone: Boo")
    assert solar('say Boo --as "Vane, the assassin"')["text"].startswith("Someone: Boo")

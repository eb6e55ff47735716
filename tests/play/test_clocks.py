"""Clocks, and the calls, contests and rows that tick them."""

import pytest

from playing import feed, told
from rollkeeper.errors import ForbiddenError, IllegalError, LimitError, UnknownError
from rollkeeper.play.clocks import MOST_CLOCKS
from rollkeeper.referee import completion
from rollkeeper.referee.command_line import read_line
from rollkeeper.seats.visibility import ONLOOKER

BOTH = "--success-ticks Escape --failure-ticks Doom"
PASS, FAIL = "test Kaylia agility --faces 5", "test Kaylia agility --faces 15"
CONTEST = f"contest Kaylia Fhet agility {BOTH}"


@pytest.fixture
def play(solar):
    solar("clock Escape --of 3\nclock Doom --of 3 --secret")
    return solar


def filled(play):
    return [clock["filled"] for clock in play("show")["clocks"]]


def test_a_clock_fills_and_says_so(play):
    assert [play(f"tick esc {n}")["filled"] for n in ("", -5, 2)] == [1, 0, 2]
    assert play("tick Escape 9")["text"] == "Escape is full: 3 of 3."
    assert "already" in play("tick Escape")["text"]
    answer = play('clock Escape --of 2 --rename "Level 2"\ntick Level 2 -1')
    assert (answer["filled"], answer["of"]) == (1, 2)
    assert "Level 2 goes back to 1 of 2." in play("say Run!\nrecap", ONLOOKER)["text"]
    play("clock Level 2 --remove")
    assert filled(play) == [0]
    assert "--of" in play.refused("clock Fresh") and "words" in play.refused("clock 99 --of 2")
    play.refuses("tick Doom", ForbiddenError, seat=play.seat("Fhet"))


def test_a_secret_clock_is_unknown_even_with_no_game_master(play, played):
    fhet, number = play.seat("Fhet"), play("rule no-game-master on\ntick Doom")["clock"]
    played(play, "\n".join(f"clock Doom{n} --of 2 --secret" for n in range(MOST_CLOCKS - 1)))
    play.refuses("clock More --of 2 --secret", LimitError)
    for line in ("tick Doo", f"tick {number}", "clock Doo --remove"):
        assert "Doom" not in play.refused(line, fhet)
    play.refuses("undo", IllegalError, seat=fhet)
    tick = type(read_line("tick a"))
    assert completion.values(play.store.state(), fhet, tick, "name", {}) == ["Escape"]
    play("clock Doom --secret=off\nundo")
    assert "Doom" not in told(play, fhet)
    assert play("clock Doom --of 9\ntick Doom 4", fhet)["filled"] == 4
    play.refuses("tick Doom", UnknownError, "name")
    play('table-add "1-2 Rain {tick Doom}" --name Sky\ndraw Sky')
    assert play(f"tick {number} 0")["filled"] == 2


@pytest.mark.parametrize(
    "lines, score",
    [
        (f"call agility Kaylia {BOTH}; {PASS}; {PASS}", [1, 0]),
        (f"call agility Kaylia {BOTH}; {FAIL}", [0, 1]),
        (f"call agility Kaylia {BOTH}; {FAIL}; push Kaylia --faces 5", [1, 0]),
        (f"call agility Kaylia {BOTH}; {FAIL}; push Kaylia --faces 15", [0, 1]),
        (f"call agility Kaylia {BOTH}; {FAIL}; push Kaylia --faces 5; undo", [0, 1]),
        (f"call agility Kaylia --difficulty 6 {BOTH}; {PASS}; allow Kaylia", [1, 0]),
        (f"call agility Kaylia {BOTH}; withdraw; {PASS}", [0, 0]),
        (f"call agility Kaylia {BOTH}; {PASS}; undo; {FAIL}", [0, 1]),
        (f"call agility Kaylia {BOTH}; {PASS}; overrule failure", [0, 1]),
        (f"call agility {BOTH}; {FAIL}; test Fhet agility --faces 5", [1, 1]),
        (f"call luck Kaylia {BOTH}; luck Kaylia --refuse", [0, 1]),
        (f"call sanity Kaylia {BOTH}; sanity Kaylia --faces 5", [1, 0]),
        (
            f"character Oru --roll --archetype nimble; call luck Oru {BOTH}; luck Oru --faces 6;"
            'invoke Oru "Lucky break" --faces 1',
            [1, 0],
        ),
        (f"tick Doom 3; call agility {BOTH}; {FAIL}; push Kaylia --faces 5", [1, 3]),
        (
            "tick Doom 2; call agility --success-ticks Doom --failure-ticks Doom;"
            f"{FAIL}; push Kaylia --faces 5",
            [0, 3],
        ),
        (f"{CONTEST}; {PASS}", [0, 0]),
        (f"{CONTEST}; test Fhet agility --faces 3; {PASS}", [1, 0]),
        (f"{CONTEST}; {PASS}; test Fhet agility --faces 5", [0, 0]),
        (f"{CONTEST}; {FAIL}; test Fhet agility --faces 3", [0, 1]),
        (f"{CONTEST}; {FAIL}; test Fhet agility --faces 3; push Kaylia --faces 5", [1, 0]),
    ],
)
def test_a_result_ticks_once_and_a_second_takes_its_place(play, played, lines, score):
    played(play, lines.replace(";", "\n"))
    assert filled(play) == score
    assert "Doom" not in told(play, play.seat("Kaylia"))


def test_an_overruling_says_where_each_clock_now_stands(play):
    roll = play(f"call agility Kaylia {BOTH}\n{PASS}")["entry"]
    lines = play(f"tick Escape\ntick Doom 2\noverrule failure --entry {roll}")["text"]
    assert "Escape goes back to 1 of 3." in lines and "Doom is full: 3 of 3." in lines
    assert lines.count("Doom") == 1
    seen = feed(play, play.seat("Fhet"))
    assert "Escape goes back to 1 of 3." in seen and "Doom" not in seen


def test_a_secret_roll_shows_only_the_public_clock(play):
    before = feed(play, fhet := play.seat("Fhet"))
    play(f"call agility Kaylia --secret {BOTH}\n{PASS}\noverrule failure")
    fresh = set(feed(play, fhet).splitlines()) - set(before.splitlines())
    assert fresh == {"Escape is at 1 of 3.", "Escape goes back to 0 of 3."}


def test_seeing_a_clock_move_is_not_seeing_the_roll(play):
    fhet = play.seat("Fhet")
    play("rule no-game-master on\nsay Careful.\ntick Escape")
    play("undo", fhet)
    play("call luck Kaylia --secret --failure-ticks Escape\nluck Kaylia --faces 6")
    assert "Luck lost" in play("recap", play.seat("Kaylia"))["text"]
    assert "Luck lost" not in (recap := play("recap", fhet)["text"]) and "Escape is at 1" in recap
    play.refuses("undo", IllegalError, seat=fhet)


def test_no_public_clock_gives_a_blind_roll_away(play):
    play.refuses("call agility --blind --success-ticks Escape", IllegalError, "blind")
    play(f"call agility Kaylia {BOTH}")
    assert play.refused(f"{PASS} --blind") == play.refused(f"{FAIL} --blind")
    play("call agility Fhet --blind --failure-ticks Doom\ntest Fhet agility --faces 19")
    assert filled(play) == [0, 1] and "Doom" not in told(play, play.seat("Fhet"))


def test_a_hidden_rival_is_not_named(play):
    play("opponent Lurker --hd 1 --hidden\ncontest Lurker Kaylia agility --success-ticks Escape")
    play(f"{FAIL}\ntest Lurker agility --faces 5")
    assert filled(play) == [1, 0] and "Lurker" not in told(play, play.seat("Kaylia"))


@pytest.mark.parametrize("how", ["", "--secret"])
def test_a_row_ticks_a_clock(play, how):
    rows = "1 A {tick escape}{tick 2 Doom}; 2 B {tick Escape 2}{tick -1 Doom}; 3 C {tick Gloom}"
    play(f'table-add "{rows}" --name Sky --shared')
    play(f"draw Sky --faces 1 {how}\ndraw Sky --faces 2 {how}")
    assert filled(play) == [3, 1] and "no such clock" in play("draw Sky --faces 3")["text"]
    seen = told(play, ONLOOKER) + str(play("tables Sky", ONLOOKER))
    assert "Escape is full" in seen and "oom" not in seen


def test_another_games_calls_tick_too(tinderbox, campaign):
    play = campaign("tinderbox")
    play("delver Wren\ndelver Ash\nclock Escape --of 3\nclock Doom --of 3 --secret")
    play(f"call Wren,Ash {BOTH}\nsearch Wren --faces 6,6")
    assert filled(play) == [1, 0]
    play("search Ash --faces 1,1")
    assert filled(play) == [1, 1]
    play("overrule triumph")
    assert filled(play) == [2, 0]


@pytest.mark.parametrize(
    ("mark", "steps"), [("escape", 1), ("2 Escape", 2), ("Escape 2", 2), ("Doom", 0)]
)
def test_a_row_follows_a_rename_with_its_steps(play, mark, steps):
    play(f'table-add "1-2 Rain {{tick {mark}}}" --name Sky\nclock Escape --rename "2 Ways 3"')
    play("draw Sky")
    assert filled(play) == [steps, not steps]


def test_a_name_that_a_row_cannot_hold_is_refused(play):
    play('table-add "1-2 Rain {tick Doom}" --name Sky\nclock Escape --rename {Out}')
    play.refuses("clock Doom --rename {Fate}", IllegalError)


def test_a_new_clock_changes_no_old_one(play):
    assert "already" in play.refuses("clock escape --of 2 --new", IllegalError)
    assert play("clock Fresh --of 2 --new")["of"] == 2


def test_a_push_leaves_a_clock_full_if_anothers_failure_found_no_room(solar):
    solar("clock Alarm --of 4\ntick Alarm 3\ncall agility --failure-ticks Alarm")
    solar("test Kaylia agility --faces 19\ntest Fhet agility --faces 19")
    filled = []
    for line in ("push Kaylia --faces 3", "push Fhet --faces 3"):
        solar(line)
        filled += [clock["filled"] for clock in solar("show")["clocks"]]
    assert filled == [4, 3]


def test_a_clock_stays_secret_while_a_blind_roll_is_to_tick_it(solar):
    solar("clock Doom --of 3 --secret\ncall agility Fhet --blind --failure-ticks Doom")
    solar.refuses("clock Doom --secret=no", IllegalError)
    assert solar("test Fhet agility --faces 19\nclock Doom --secret=no")["filled"] == 1

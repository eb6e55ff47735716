import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playing import CAST, Playing
from rollkeeper import RollkeeperError
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError
from rollkeeper.model.records import Record
from rollkeeper.storage.store import Store

EITHER = [
    "round", "turn", "encounter", "adventure", "answer", "roll 2d6", "note Rain",
    "remove --note 5", "note Sun --replace 5", "overrule --damage 1", "rule stack-dice on",
]  # fmt: skip
LINES = {
    "solar": [
        "test Kaylia agility --vs Void", "push Kaylia", "allow Kaylia", "luck Fhet", "upkeep",
        "attack Kaylia Void", "attack Kaylia Void --faces 20,...", "attack Void Fhet",
        "call luck", "harm Fhet 1d6", "rest", "item Fhet rope", "remove Kaylia --item heavy",
        "remove Void", "rename Fhet Fhet the Quick", "overrule critical", "overrule fumble",
    ],
    "hits": [
        "strike Brann Ogre", "strike Ogre Brann", "strike Brann Ogre --faces 60,45,1,...",
        "strike Ogre Brann --faces 1,1,1,...", "weapon Brann axe --type cutting", "heal Ogre 9",
        "fighter Rat --dice 1d20 --count 2", "remove Rat 1", "bandage Ogre", "set Ogre hp 60",
        "overrule --severity 70",
    ],
}  # fmt: skip


@pytest.mark.parametrize("game", LINES)
@settings(max_examples=15)
@given(data=st.data(), seed=st.integers(0, 999))
def test_undo_and_redo_walk_through_the_very_states_of_any_play(game, data, seed):
    steps = st.sampled_from([*LINES[game], *EITHER]) | st.sampled_from(["undo", "undo", "redo"])
    with tempfile.TemporaryDirectory() as folder:
        play = Playing(Path(folder, "a.rollkeeper"), game, seed)
        with closing(play.store), play.store.transaction(write=True):
            past, future = [play.records()], []
            lines = data.draw(st.lists(steps, min_size=15, max_size=40))
            for line in [*CAST[game].strip().splitlines(), *lines]:
                if line == "undo" and past[1:]:
                    play(line), future.append(past.pop())
                elif line == "redo" and future:
                    play(line), past.append(future.pop())
                elif line in ("undo", "redo"):
                    play.refuses(line, IllegalError)
                else:
                    with suppress(RollkeeperError):
                        play(line), past.append(play.records()), future.clear()
                assert play.records() == past[-1]
            for state in past[-2::-1]:
                play("undo")
                assert play.records() == state
            for state in [*past[1:], *future[::-1]]:
                play("redo")
                assert play.records() == state
            assert play.store.verify(rebuild=False)


def test_undo_and_redo_outlive_the_program(solar):
    solar("luck Kaylia --faces 6\nundo")
    with closing(Store(solar.store.path)) as reopened:
        assert reopened.state().all(Record) == solar.records()
        solar.referee.store = reopened
        assert solar("redo")["target"] == 5
        assert solar("show Kaylia")["luck"] == 3


def test_an_undo_that_names_its_entry_takes_back_no_other(solar):
    first = solar("roll 1d6")["entry"]
    solar("roll 1d6")
    solar.refuses(f"undo --entry {first}", IllegalError)
    solar(f"undo\nundo --entry {first}")


def test_a_player_undoes_only_their_own_and_only_by_house_rule(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    solar.refuses("undo", ForbiddenError, seat=kaylia)
    solar("rule players-undo on")
    solar("roll 1d6", kaylia)
    solar.refuses("undo", ForbiddenError, seat=fhet)
    assert solar("undo", kaylia)["verb"] == "roll"


def test_each_overruling_starts_from_before_the_roll(solar):
    solar("harm Kaylia 1d6 --faces 5")
    for total, left in ((3, 10), (1, 12), (6, 7)):
        solar(f"overrule --total {total}")
        assert solar("show Kaylia")["vitality"] == left
    solar("undo")
    assert solar("show Kaylia")["vitality"] == 12
    marks = [(each["overruled"], each["undone"]) for each in solar("log --after 4")["entries"]]
    assert marks == [(True, False), (True, False), (False, False), (False, True), (False, False)]


def test_overruling_there_and_back_rerolls_nothing(solar):
    hit = solar("attack Kaylia Void --faces 5,4")
    solar("overrule failure")
    assert solar("show Void")["vitality"] == 12
    again = solar("overrule success")
    assert (again["faces"], again["damage"]) == (hit["faces"], 4)


def test_an_older_roll_can_be_overruled_again_and_again(solar):
    entry = solar("harm Kaylia 1d6 --faces 5")["entry"]
    solar("remove Fhet\nundo\nnote Ouch")
    newer = solar(f"overrule --total 2 --entry {entry}")["entry"]
    assert solar("show Kaylia")["vitality"] == 11
    assert f"Entry {newer} " in solar.refuses(f"overrule --total 1 --entry {entry}", IllegalError)
    solar("harm Kaylia 1")
    assert solar(f"overrule --total 1 --entry {newer}")["vitality"] == 11


@pytest.mark.parametrize(
    "line, cause",
    [
        ("overrule", "Say what stands"),
        ("overrule success --entry 3", "is no roll"),
    ],
)
def test_an_overruling_that_makes_no_sense_is_refused(line, cause, solar):
    solar("test Kaylia agility --faces 17")
    assert cause in solar.refused(line)


@pytest.mark.parametrize(
    ("line", "kind", "field"),
    [
        ("overrule --damage 3", IllegalError, "damage"),
        ("overrule lucky", UnknownError, "outcome"),
        ("overrule success --entry 99", UnknownError, None),
    ],
)
def test_an_overruling_of_what_is_not_there_is_refused(solar, line, kind, field):
    solar("test Kaylia agility --faces 17")
    solar.refuses(line, kind, field)


def test_a_new_title_costs_no_redo_and_takes_no_undo(solar):
    solar("harm Fhet 3\nundo\ntitle Dunes\nredo\ntitle Moon")
    assert solar("show Fhet")["vitality"] == 7
    assert solar("undo\nshow Fhet")["vitality"] == 10
    assert solar("show")["title"] == "Moon"

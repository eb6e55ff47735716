"""Tables kept in a campaign: adding, drawing, changing and sharing them."""

import io
import json
from contextlib import closing
from fractions import Fraction

import pytest

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.errors import (
    ForbiddenError,
    IllegalError,
    LimitError,
    UnknownError,
    UnreadableError,
)
from rollkeeper.model.codec import encode
from rollkeeper.model.roll_tables import RollTable, TablePage
from rollkeeper.play.tables.editing import mark_of
from rollkeeper.referee.completion import complete_line
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage import backup
from rollkeeper.storage.store import Store
from rollkeeper.story.journal import journal_chunks
from rollkeeper.tables.model import Row

WEATHER = 'table-add "1-3 Fog; 4-5 Rain; 6 Hail" --name Weather'


@pytest.fixture
def play(hits):
    hits(WEATHER)
    return hits


def rows(play, name="Weather"):
    return [(row["low"], row["high"], row["text"]) for row in play(f"tables {name}")["rows"]]


def out(play, name="Weather"):
    return [row["text"] for row in play(f"tables {name}")["rows"] if row["drawn"]]


def add_rooms(play, size):
    text = "\n".join(f"{n},Room {n}" for n in range(1, size + 1))
    play.referee.perform(actions()["table-add"]({"text": text, "name": "Rooms"}))


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        ("--faces 4", ["Rain"]),
        ("--faces 4 --modifier 9", ["Hail"]),
        ("--faces 4 --modifier -1", ["Fog"]),
        ("--faces 1,2 --count 2", ["Fog", "Fog"]),
        ("--faces 1,2,6 --count 2 --no-repeats", ["Fog", "Hail"]),
    ],
)
def test_a_draw_gives_the_texts_of_its_rows(play, options, drawn):
    assert play(f"draw wea {options}")["rows"] == drawn
    assert out(play) == []


def test_odds_allow_for_the_modifier_and_the_rows_that_are_out(play):
    assert play("draw Weather --modifier 3 --odds")["odds"] == {"Rain": "1/3", "Hail": "2/3"}
    play("table-set Weather --replacement off\ndraw Weather --faces 1")
    assert play("draw Weather --odds")["odds"] == {"Rain": "2/3", "Hail": "1/3"}


def test_drawn_rows_stay_out_until_put_back_or_undone(play):
    play("table-set Weather --replacement off\ndraw Weather --count 3")
    assert "put them back" in play.refused("draw Weather")
    play("table-set Weather --put-back")
    assert out(play) == []
    play("undo")
    assert out(play) == ["Fog", "Rain", "Hail"]


def test_an_overruled_draw_puts_its_first_row_back(play):
    play("table-set Weather --replacement off\ndraw Weather --faces 1")
    assert play("overrule --total 6")["rows"] == ["Hail"] == out(play)


def test_each_of_several_draws_is_overruled_by_itself_and_keeps_its_dice(play):
    play('table-add "1 Safe; 2 Dart {damage 1d4}; 3 Pit {damage 1d4}" --name Traps')
    play("draw Traps --count 3 --roller Brann --faces 2,1,3,1,4")
    assert "draw 1, draw 2, draw 3" in play.refused("overrule --total 1")
    assert play("overrule --total 1 --roll 1")["totals"] == [1, 1, 3]
    assert play("show Brann")["hp"] == 40 - 4
    assert play('overrule --total 2 --roll "draw 2" --faces 2')["totals"] == [1, 2, 3]
    play('overrule --damage 9 --roll "effects of draw 3"')
    assert play("show Brann")["hp"] == 40 - 2 - 9


def test_a_row_without_words_is_still_a_sentence(play):
    play('table-add "1 {start Ambush}; 2 Calm" --name Road')
    assert play("draw Road --faces 1")["text"].startswith("Road, 1 on 1d2. The row would")


def test_rows_are_rewritten_added_and_removed_and_keep_their_marks(play):
    play("table-set Weather --replacement off\ndraw Weather --faces 6")
    play("table-row Weather 4-5 Sleet")
    assert "gap" in play("table-row Weather 1-2 --row 1")["warnings"][0]
    assert play("table-row Weather 3 Mist")["warnings"] == []
    play("table-row Weather 1-2 --remove")
    assert rows(play) == [(3, 3, "Mist"), (4, 5, "Sleet"), (6, 6, "Hail")]
    assert out(play) == ["Hail"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("table-row Weather 5-2 Rain", "swap"),
        ("table-set Weather --die 7", "not a die"),
        ("table-set Weather --use solar-fumble", "hit-chart or nothing"),
        ("table-set Weather --use severity", "1d100"),
        ("table-set Weather --use hit-chart", "no number of hits"),
        ("table-add Sun;Snow --name wéather", "--overwrite"),
        ("draw Whether", "Weather?"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_fix(play, line, words):
    assert words in play.refused(line)


@pytest.mark.parametrize(
    ("line", "kind", "field"),
    [
        ("table-row Weather 2 --remove", UnknownError, "range"),
        ("table-row Weather soon Rain", UnreadableError, "range"),
        ("table-row Weather 1 Rain --row 4", UnknownError, "row"),
        ("table-set Weather", UnreadableError, None),
    ],
)
def test_a_bad_edit_of_a_table_is_refused_for_the_field_at_fault(play, line, kind, field):
    play.refuses(line, kind, field)


def test_overwriting_keeps_the_sharing_and_can_be_undone(play):
    play("table-set Weather --shared on\ntable-add Sun;Snow --name weather --overwrite")
    assert (rows(play), play("tables weather")["shared"]) == ([(1, 1, "Sun"), (2, 2, "Snow")], True)
    play("undo")
    assert len(rows(play)) == 3


def test_links_follow_a_renamed_table(play):
    play('table-add "1-2 A day of {table weather}; 3-4 Night" --name Days')
    play("table-set Weather --name Skies")
    assert play("draw Days --faces 1,6")["rows"] == ["A day of Hail"]
    assert "Skies" in play.refuses("table-set Days --name skies", IllegalError)
    play(f"table-row Days 3-4 {'x' * 9980} {{table Skies}}")
    assert "10,000" in play.refuses("table-set Skies --name 'The wide and open skies'", LimitError)


@pytest.mark.parametrize("name", ["Jewels", "Jewels, column B"])
def test_a_link_by_block_id_follows_its_table_and_no_other(play, name):
    for table, text in (("Gems", "Opal"), ("Furs", "Mink")):
        note = f"| d1 | Result |\n|-|-|\n| 1 | {text} |\n^main"
        play.referee.perform(actions()["table-add"]({"text": note, "name": table}))
    play('table-add "1 {table Gems#main}; 2 {table Furs#main}" --name Loot')
    play(f'table-set Gems --name "{name}"')
    assert play("draw Loot --count 2 --faces 1,1,2,1")["rows"] == ["Opal", "Mink"]


def test_only_a_setting_that_changes_is_told(play):
    same = "table-set Weather --name Weather --die 1d6 --shared off"
    assert play(same)["text"] == "Weather is left as it was."
    assert play(f"{same} --replacement off")["text"] == "Weather is now drawn without replacement."


def test_a_draw_or_an_edit_logs_little_of_a_large_table(play):
    add_rooms(play, 3000)
    play("table-set Rooms --replacement off")
    for line, most in (("draw Rooms --faces 2500", 1000), ("table-row Rooms 1700 A crypt", 8000)):
        entry = play.store.entry(play(line)["entry"])
        assert len(json.dumps(encode(entry))) < most
    assert (out(play, "Rooms"), rows(play, "Rooms")[1699][2]) == (["Room 2500"], "A crypt")
    assert not any(record.on_demand for record in play.records())


def test_an_export_carries_the_tables_and_their_history(play, tmp_path):
    add_rooms(play, 201)
    play("table-row Rooms 201 --remove\ntable-set Rooms --replacement off --use melee-fumble")
    play("draw Rooms\ntable-remove Weather\nundo")
    backup.restore(
        io.BytesIO("".join(backup.export_chunks(play.store)).encode()), tmp_path / "copy"
    )
    with closing(Store(tmp_path / "copy")) as copy:
        for kind in (RollTable, TablePage):
            assert copy.state().all(kind) == play.store.state().all(kind) != []
        assert copy.state().play.uses == play.store.state().play.uses != {}
        assert copy.verify(rebuild=False)


def test_a_player_sees_only_the_drawn_row_of_a_secret_table(play):
    ann = play.seat("Brann")
    play("draw Weather --faces 4\ndraw Weather --faces 6 --secret")
    seen = play("log", ann)["entries"][-1]
    assert (seen["text"], seen["result"]) == ("A draw: Rain.", {"rows": ["Rain"]})
    assert "Weather" not in str([play("log", ann), play("tables", ann)])
    assert "none is shared" in play.refused("draw Weather", ann)
    assert complete_line(play.store.state(), ann, "draw W") == []
    assert complete_line(play.store.state(), GAME_MASTER, "draw W") == ["draw Weather"]


@pytest.mark.parametrize(
    ("how", "seen"), [("", ["Overruled by the game master. A draw: Fog."]), ("--secret", [])]
)
def test_a_player_is_told_of_an_overruled_draw_only_if_they_saw_it(play, how, seen):
    play(f"draw Weather --faces 4 {how}\noverrule --total 1")
    entries = play("log --verb overrule", play.seat("Brann"))["entries"]
    assert [" ".join(entry["lines"]) for entry in entries] == seen


def test_a_players_draw_follows_no_link_into_a_secret_table(play):
    ann = play.seat("Brann")
    play('table-add "1 A day of {table Weather}; 2 A night of {table Weather}" --name Days')
    assert "no link to Weather" in play("table-set Days --shared on")["text"]
    assert "Weather" not in str(play("draw Days", ann))
    assert "left for you to draw: Weather" in play("log --limit 1")["entries"][0]["text"]
    play("table-set Weather --shared on")
    assert play("draw Days", ann)["rows"][0].endswith(("Fog", "Rain", "Hail"))


def test_a_player_has_effects_fall_only_on_their_own(play):
    ann = play.seat("Brann")
    play('table-add "1 Ouch {damage 3}; 2 Ow {damage 3}" --name Traps --shared')
    assert "Ogre" in play.refuses("draw Traps --roller Ogre", ForbiddenError, seat=ann)
    play.refuses("draw Traps --target Ogre", ForbiddenError, "target", seat=ann)
    play("draw Traps", ann)
    play("draw Traps --roller Brann", ann)
    assert play("show Brann")["hp"] == 37


def test_the_journal_tells_a_draw(play):
    play("draw Weather --faces 4 --modifier 1 --roller Brann")
    whole, players = (
        "".join(journal_chunks(play.store, GAME_MASTER, "markdown", players=edition))
        for edition in (False, True)
    )
    assert "Weather for Brann, 5 on 1d6" in whole
    assert "A draw for Brann: Rain." in players
    assert "Weather" not in players


def test_a_duel_is_fought_with_the_groups_own_tables(hits):
    duel = "duel Brann Ogre --trials 60 --seed 1"
    usual = hits(duel)["rounds"]
    hits('table-add "1-100 Doom {damage 999}" --name Doom\ntable-set Doom --use melee-fumble')
    assert float(Fraction(hits(duel)["rounds"])) < float(Fraction(usual))


def test_an_added_row_never_takes_the_place_of_another(play):
    assert play("table-row Weather 6 Snow --add")["warnings"]
    assert sorted(rows(play)[2:]) == [(6, 6, "Hail"), (6, 6, "Snow")]
    play.refuses("table-row Weather 6 Sleet --add --row 1", UnreadableError, "add")


def test_removing_a_table_names_those_that_link_to_it(play):
    play('table-add "1 Calm; 2 {table weather}" --name Sea')
    assert "links to it in Sea" in play("table-remove Weather")["text"]


def test_a_rows_form_saves_its_own_row_after_another_is_removed(hits):
    hits('table-add "1 Rain; 2 Hail; 3 Snow" --name Sky\ntable-row Sky 1 --remove')
    hail = mark_of(Row(2, 2, "Hail"))
    hits(f"table-row Sky 2 Sleet --row 2 --was {hail}")
    told = str(hits("tables Sky"))
    assert "Sleet" in told and "Snow" in told and "Hail" not in told
    hits.refuses(f"table-row Sky 2 Fog --row 2 --was {hail}", IllegalError)

"""What one player reads of another's sheet, of the hidden, and of notes that are taken back."""

import json
import re
import shutil
from contextlib import closing

import pytest

from formats import FOLDER
from rollkeeper.errors import ForbiddenError, UnknownError
from rollkeeper.play.log.search import read_log
from rollkeeper.seats.visibility import ONLOOKER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.story.journal import journal_chunks

BEN = Seat("ben", "Ben")


def all_read_by(game, seat):
    entries = [{**each, "time": ""} for each in game("log", seat)["entries"]]
    journal = "".join(journal_chunks(game.store, seat, "markdown"))
    return json.dumps(entries, ensure_ascii=False) + journal


SOLAR_SHEET = """
    character Mira --physique 13 --agility 8 --intellect 9 --willpower 1 --sanity 7717 --luck 2
    item Mira xyzzy --count 7717
    set Mira complication xyzzy debts
    undo
    redo
    set Mira physique 97
    set Mira durability 2 --item xyzzy
    repair Mira xyzzy
    use Mira xyzzy
    complication Mira
    sanity Mira --faces 15,1
    sanity Mira,Fhet --faces 15,1,15,1
    harm Mira 2 --from sanity
    heal Mira 1 --to sanity
    encounter
    adventure
    rename Mira xyzzy-two --item xyzzy
    remove Mira --item xyzzy
"""
ARC_SHEET = """
    fighter Mira --dice 2d60 --ep 7717
    weapon Mira xyzzy
    spell Mira bolt --cost 2
    item Mira xyzzy-two
    strike Mira Ogre --with bolt --faces 2,3,20
    rest
    set Mira ep 7717
    undo
"""


@pytest.mark.parametrize("fixture, script", [("solar", SOLAR_SHEET), ("hits", ARC_SHEET)])
def test_a_sheet_is_read_by_its_player_and_no_other(request, fixture, script):
    game = request.getfixturevalue(fixture)
    game(script)
    own, other = all_read_by(game, game.seat("Mira")), all_read_by(game, BEN)
    assert "Mira has xyzzy" in own
    assert "7717" in own
    assert "Mira joins" in other
    assert re.findall(r".{0,60}(?:xyzzy|7,?71\d|Physique|physique).{0,30}", other) == []


def test_what_is_open_on_a_sheet_or_is_the_partys_is_told_to_all(solar):
    solar("set Kaylia level 2\nitem party rope\nopponent Imp --hd 1 --damage 3d7\nitem Imp fang")
    texts = [entry["text"] for entry in solar("log --limit 3", BEN)["entries"]]
    assert texts == [
        "Kaylia: Level is now 2 (it was 1).",
        "The party has rope: Durability 3.",
        "Imp enters.",
    ]


@pytest.mark.parametrize("name", ["solar", "hits"])
def test_a_format_1_log_keeps_sheets_to_their_players(tmp_path, name):
    path = shutil.copy(FOLDER / "format-1" / f"{name}.rollkeeper", tmp_path)
    sheets = re.compile(
        r"Physique 13, |Mira has|debts|luck is now|11 of 14|Torvald has axe|40 EP|Roll: Mira"
    )
    with closing(Store(tmp_path / path)) as store:
        other, own = (
            " ".join(v.text for v in read_log(store, seat, 1, store.latest(), newest_first=False))
            for seat in (ONLOOKER, Seat("a", "Ann", frozenset([1])))
        )
    assert sheets.findall(other) == []
    assert len(set(sheets.findall(own))) == {"solar": 5, "hits": 2}[name]


def test_a_row_drawn_in_secret_is_not_seen_to_be_out(solar):
    solar('table-add "1 Ace; 2 King; 3 Queen" --name Deck --shared')
    solar("table-set Deck --replacement off")
    before = solar("tables Deck", BEN), solar("draw Deck --odds", BEN)
    solar("draw Deck --secret --faces 1")
    assert (solar("tables Deck", BEN), solar("draw Deck --odds", BEN)) == before
    solar("draw Deck --faces 1,2")
    (entry,) = solar("log --limit 1", BEN)["entries"]
    assert (entry["lines"], entry["throws"]) == (["Deck, 2 on 1d3: King."], [])
    assert [row["drawn"] for row in solar("tables Deck", BEN)["rows"]] == [False, True, False]
    assert [row["drawn"] for row in solar("tables Deck")["rows"]] == [True, True, False]


def test_visible_copies_are_numbered_as_if_none_were_hidden(solar):
    solar("opponent Imp --hd 1 --count 3 --hidden")
    answer = solar("opponent Imp --hd 2 --count 2")
    assert answer["names"] == ["Imp 1", "Imp 2"]
    assert "Imp 1 is now Imp 4 and Imp 2 is now Imp 5" in answer["text"]
    assert solar("log --limit 1", BEN)["entries"][0]["lines"] == ["Imp 1 and Imp 2 enter."]


def test_nor_does_one_who_enters_with_an_encounter_betray_a_hidden_namesake(solar):
    solar("opponent Imp --hd 1 --hidden\nprepare Den\nopponent Imp --hd 2 --in Den")
    assert [solar("start Den")["names"] for _ in range(2)] == [["Imp"], ["Imp 2"]]
    assert solar('show "Imp 3"')["hidden"]


@pytest.mark.parametrize("hidden, meanwhile", [("Wolf", "Wolf 2"), ("Dire Wolf", "Dire Wolf")])
def test_a_name_that_meant_the_hidden_is_never_guessed(solar, hidden, meanwhile):
    solar(f'opponent "{hidden}" --hd 2 --hidden')
    player = solar.seat("Fhet")
    assert solar("rename Fhet Wolf", player)["text"] == "Fhet is now Wolf."
    assert solar("test Wolf agility", player)["score"] == 14
    assert f"hidden {hidden}" in solar("show")["questions"][0]["text"]
    assert f"player's Wolf or the hidden {meanwhile}" in solar.refused("harm Wolf 5")
    assert solar(f'harm "{meanwhile}" 1')["vitality"] == 7
    solar("answer Greyfang")
    assert solar("harm Wolf 5")["vitality"] == 5
    assert "hidden" not in all_read_by(solar, player)
    assert solar("set Greyfang hidden off")["text"] == "Greyfang comes into view."


@pytest.mark.parametrize(
    "taking_back",
    ["note xyzzy --replace {} --secret", "note Other --replace {}", "remove --note {}", "undo"],
)
def test_a_note_that_is_taken_back_leaves_the_players_log(solar, taking_back):
    number = solar("note xyzzy\nundo\nredo\nnotes")["notes"][0]["number"]
    assert "xyzzy" in all_read_by(solar, BEN)
    solar(taking_back.format(number))
    assert "xyzzy" not in all_read_by(solar, BEN)
    assert solar("log --search xyzzy")["entries"]


def test_a_secret_note_is_opened_only_by_saying_so(solar):
    number = solar("note A spy --secret")["note"]
    solar(f"note Two spies --replace {number}")
    assert solar("notes", BEN)["notes"] == []
    solar(f"note Three spies --replace {number} --secret=off")
    assert re.findall(r"\w+ sp\w+", all_read_by(solar, BEN)) == ["Three spies"] * 3


def test_a_player_rewrites_their_own_note_and_no_other(solar):
    mine, theirs = solar("note Mine", BEN)["note"], solar("note Theirs")["note"]
    secret = solar("note Hush --secret")["note"]
    solar(f"note Better --replace {mine}", BEN)
    assert [note["text"] for note in solar("notes", BEN)["notes"]] == ["Better", "Theirs"]
    solar.refuses(f"note No --replace {theirs}", ForbiddenError, seat=BEN)
    solar.refuses(f"note No --replace {secret}", UnknownError, seat=BEN)


@pytest.mark.parametrize(
    "typed",
    ['He said "run"', "'Tis the dogs' day", '"Void" Sentinel', 'type "--secret" here', "“a” ‘b’"],
)
def test_a_sentence_keeps_its_quotation_marks(solar, typed):
    solar(f'note {typed}\nnote "quoted whole"')
    assert [note["text"] for note in solar("notes", BEN)["notes"]] == [typed, "quoted whole"]


def test_so_does_an_answer_in_ones_own_words(solar):
    solar("opponent Wolf --hd 1 --hidden")
    solar("rename Fhet Wolf", solar.seat("Fhet"))
    solar('answer Old "Grey" Wolf')
    assert solar("show Old")["name"] == 'Old "Grey" Wolf'


def test_only_accents_are_folded(solar):
    for name in ("ハル", "バル", "ก่อง", "ก้อง", "Зои", "Зой", "Zoë", "Ἄρης"):
        solar(f'opponent {name} --hd 1\ntable-add "1 a; 2 b" --name {name}')
        assert (solar(f"show {name}")["name"], solar(f"tables {name}")["name"]) == (name, name)
    for twin in ("zoe", "αρης", "ﾊﾞﾙ"):
        assert "already" in solar.refused(f"opponent {twin} --hd 1")

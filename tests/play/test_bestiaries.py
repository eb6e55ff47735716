"""Lists of foes as game masters keep them."""

import csv
import io

import pytest

from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.model import prepared
from rollkeeper.play.encounters import verbs
from rollkeeper.play.encounters.bestiaries import read_bestiary
from rollkeeper.play.encounters.verbs import AddPreparedFile


def bring(play, data, encoding="", **given):
    bestiary = read_bestiary(play.store.game, data, file="File", encoding=encoding)
    return play.referee.perform(AddPreparedFile(bestiary, given))


def found(play):
    state = play.store.state()
    casts = {e.name: prepared.cast_in(state, e) for e in state.all(prepared.PreparedEncounter)}
    return {name: [cast.label(who) for who in cast.members] for name, cast in casts.items()}


def sheet(play, name, encounter="File"):
    state = play.store.state()
    cast = prepared.cast_in(state, prepared.namesake(state, encounter))
    return next(who for who in cast.members if who.name == name)


TWO = {"Marsh": ["Rat"], "Tower": ["Ghost"]}
RAT, GHOST = (f"| Name | HD |\n|---|---|\n| {name} | 1 |\n\n" for name in ("Rat", "Ghost"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Marsh,,\nName,HD,Count\nRat,1,1\n,,\nTower,,\nName,HD,Count\nGhost,3,1", TWO),
        ("Marsh\nName;HD\nRat;1\nTower\nHD;Monster;XP\n3;Ghost;5", TWO),
        ("Week 4\n\nMarsh\n\nName,HD\nRat,1\n\nTower\n\nName,HD\nGhost,3", TWO),
        ("Name,HD\nMarsh,\nRat,1\n,\nTower,\nGhost,3", TWO),
        (f"# Week\n## Marsh\n### Enemies\n{RAT}## Tower\n### Enemies\n{GHOST}", TWO),
        (f"## Marsh\n### Gegner\n{RAT}## Tower\n### Gegner\n{GHOST}", TWO),
        (
            f"## Marsh\n{RAT}### Loot\n| Name | Worth |\n|-|-|\n| Gem | 5 |\n\n## Tower\n{GHOST}",
            TWO,
        ),
        (
            f"# A\n## Day\n{RAT}## Night\n{RAT}# B\n## Day\n{GHOST}",
            {"A: Day": ["Rat"], "Night": ["Rat"], "B": ["Ghost"]},
        ),
        ("Name,HD,Count\nRat,1,3\nOrc,2,2\nTotal,3,5", {"File": ["Rat ×3", "Orc ×2"]}),
        ("Name,HD,Qty\nRat,1,3\nSubtotal:,1,3\nOrc,2,2\n,3,5", {"File": ["Rat ×3", "Orc ×2"]}),
        ("Name,HD\nTotal Horror,9\nRat,1\nTOTAL XP,10", {"File": ["Total Horror", "Rat"]}),
        ("Name,HD,Qty\nRat,1,3\nOrc,2,1\nFight total,3,4", {"File": ["Rat ×3", "Orc"]}),
        ("Name,HD,XP\nRat,1,5\nOrc,2,9\nTotal XP,,14\nPer hero,,7", {"File": ["Rat", "Orc"]}),
        ("Name,HD\nRat,1\nOrc,2\nTotal foes,3\nBat,1", {"File": ["Rat", "Orc", "Bat"]}),
        ("Encounter,Name,HD\nMarsh,Rat,1\nMarsh Total,,1\nTower,Ghost,3\nTower Total,,3", TWO),
        ("Name,HD\nMarsh,\nRat,1\nTower,\nGhost,3", TWO),
        ("Marsh\nThey hide in reeds.\nName,HD\nRat,1\n\nTower\nName,HD\nGhost,3", TWO),
        ("Fight,Monster,HD\nMarsh,Rat,1\nTower,Ghost,3", TWO),
        (
            "Up\nRoom,Foe,HD\n1,Rat,1\n\nDown\nRoom,Foe,HD\n1,Orc,1",
            {"Up: Room 1": ["Rat"], "Down: Room 1": ["Orc"]},
        ),
        ("No.,Foe,HD\n1,A,1\n2,B,1\n4,C,1\n5,D,1", {"File": ["A", "B", "C", "D"]}),
        ("#,Foe,HD\n1,A,1\n2,B,1\n\nPit\n1,C,1\n2,D,1", {"File": ["A", "B"], "Pit": ["C", "D"]}),
        ("Encounter,NA,HD\nRat,2-8 (10-60),1\nOrc,x3,1", {"File": ["Rat ×2d4", "Orc ×3"]}),
        ("Name,HD\nWight,3*\n* Only silver harms it", {"File": ["Wight"]}),
        ("Monster,HD,Side,Like\nRat,1,foe,\nPup,,Enemy,Rat", {"File": ["Rat", "Pup"]}),
        ("#,Creature,HD\n1,Rat,1\n2,Orc,1", {"File": ["Rat", "Orc"]}),
        ("#,Creature,HD\n4,Rat,1\n2,Orc,1", {"File": ["Rat ×4", "Orc ×2"]}),
        (
            "Monster,HD\n3 Wolves,1\nRat x2,1\n1d6 Bats,1\nOrc (4),1\nT-800,1\nLynx 2,1",
            {"File": ["Wolves ×3", "Rat ×2", "Bats ×1d6", "Orc ×4", "T-800", "Lynx 2"]},
        ),
        (
            "Name,HD,No. Appearing\nRat,1E+00,2–8\nOrc,1.0,1d4+1",
            {"File": ["Rat ×2d4", "Orc ×1d4+1"]},
        ),
    ],
)
def test_encounters_and_head_counts_are_read_as_they_are_meant(solar, text, expected):
    bring(solar, text)
    assert found(solar) == expected


@pytest.mark.parametrize(
    ("cell", "hd"), [("4*", 4), ("2+1", 2), ("1-1", 1), ("3d8+3", 3), ("½", 1), ("2 (9hp)", 2)]
)
def test_marks_after_a_rank_go_into_the_notes(solar, cell, hd):
    answer = bring(solar, f"Name,Hit Dice,Notes\nWight,{cell},Cold")
    assert (sheet(solar, "Wight").hd, sheet(solar, "Wight").gm_notes) == (
        hd,
        f"Cold\nHit Dice: {cell}",
    )
    assert cell in answer.result["warnings"][0]


def test_other_columns_go_into_the_notes_and_are_named(solar):
    (warning,) = bring(solar, "Name,HD,AC,XP,Damage\nBear,4,12,10,1-6").result["warnings"]
    assert "AC and XP" in warning
    bear = sheet(solar, "Bear")
    assert (bear.gm_notes, bear.armor, bear.damage) == ("AC: 12; XP: 10", 0, "1d6")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,HD,Hiden\nRat,1,yes", "hidden"),
        ("Name,HD\nRat,3-5", "3-5"),
        ("Name,HD,HP\nRat,1,2d8", "2d8"),
        ("Name,HD,Damage\nBear,4,1d4/1d4/1d8", "3 attacks"),
        ("Name,HD,Dmg\nBear,4,2 × claw (1d4)", 'Dmg "2 × claw'),
        ("Name,HD\nMarsh,\nRat,1\nOrc,\nBat,\nElk,1", "Line 4"),
        ("Name,HD,Count\nRat,1,1d200", "1d200"),
        ("Name,HD\nRat,1\nOrc,\nBat,1", "Orc"),
    ],
)
def test_what_is_doubtful_is_refused_with_its_cause(solar, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        bring(solar, text)
    assert found(solar) == {}


def test_a_count_of_dice_is_rolled_at_each_start_and_survives_an_export(solar):
    bring(solar, "Name,HD,Count\nImp,1,1d4-1")
    assert "1d4-1 of Imp are taken to be 2" in solar("forecast File --trials 10")["text"]
    assert solar("start File --faces 4")["names"] == ["Imp 1", "Imp 2", "Imp 3"]
    assert solar("start File --faces 1")["names"] == []
    bring(solar, solar("prepared --format csv")["document"], overwrite=True)
    assert found(solar) == {"File": ["Imp ×1d4-1"]}
    solar("set Imp count 2 --in File")
    assert len(solar("start File")["names"]) == 2


def test_a_check_shows_head_counts_and_mean_damage_and_stores_nothing(solar):
    (grid,) = bring(solar, "Name,HD,Count,Damage\nBear,4,3,2-7", check=True).blocks
    assert (grid.title, grid.rows[0][0], grid.rows[0][2]) == ("File, 3 in all", "Bear ×3", "4.5")
    assert found(solar) == {}


@pytest.mark.parametrize("form", ["csv", "markdown"])
@pytest.mark.parametrize("words", ["-", "—", "none", "None", "\\none", "¶", "a ¶¶ b", "x;=2+3;'@y"])
def test_any_name_or_note_survives_an_export(solar, form, words):
    do = solar.campaign.do
    do("opponent", {"name": words, "hd": 1, "in": words})
    do("opponent", {"name": "Rat", "hd": 1, "in": words, "notes": f"{words}\n\n{words}"})
    do("item", {"owner": "Rat", "name": words, "in": words})
    exported = solar(f"prepared --format {form}")["document"]
    before = solar("prepared")["encounters"], sheet(solar, "Rat", words).gm_notes
    bring(solar, exported, overwrite=True)
    assert (solar("prepared")["encounters"], sheet(solar, "Rat", words).gm_notes) == before
    for separator in ",;" * (form == "csv"):
        rows = csv.reader(io.StringIO(exported), delimiter=separator)
        assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


def test_a_note_that_says_none_is_kept(solar):
    bring(solar, "name,hd,notes\nRat,1,\\none")
    bring(solar, solar("prepared --format csv")["document"], overwrite=True)
    assert sheet(solar, "Rat").gm_notes == "none"


@pytest.mark.parametrize("name", ["Sorcière", "Araña", "Arrêt", "Troll à gogo", "Perché"])
def test_a_short_western_file_keeps_its_accents(solar, name):
    answer = bring(solar, f"name;hd\r\n{name};2\r\n".encode("cp1252"))
    assert found(solar) == {"File": [name]}
    assert "1252" in answer.result["warnings"][0]


def test_another_encoding_can_be_given(solar):
    bring(solar, "name;hd\nŁoś;2".encode("cp1250"), "cp1250")
    assert found(solar) == {"File": ["Łoś"]}


def test_too_many_columns_or_copies_are_refused(solar):
    with pytest.raises(LimitError, match="columns"):
        bring(solar, "name," + ",".join(f"c{n}" for n in range(60_000)) + "\nRat")
    solar("opponent Ogre --hd 1\n" + "\n".join(f"item Ogre thing{n}" for n in range(20)))
    with pytest.raises(UnreadableError, match="5,000 pieces of gear"):
        bring(solar, "name,like\n" + "\n".join(f"Twin{n},Ogre" for n in range(4000)))


@pytest.mark.parametrize(
    ("cell", "dice"),
    [
        ("7 (2d6) piercing", "2d6"),
        ("2–7 (1d6+1)", "1d6+1"),
        ("Bite 2-8", "2d4"),
        ("axe (1d8)", "1d8"),
        ("1d4 + poison", "1d4"),
        ("by weapon", "1d6"),
        ("3 attacks", "1d6"),
        ("2 Claws", "1d6"),
        ("1-2 melee attacks", "1d6"),
        ("Attacks: 2", "1d6"),
        ("1 piercing", "1"),
        ("1d8 twice", "1d8"),
        ("1d8 for 2 claws", "1d8"),
    ],
)
def test_damage_among_words_is_found_and_the_cell_is_kept(solar, cell, dice):
    (warning,) = bring(solar, f"Name,HD,Damage/Attack\nAsp,2,{cell}").result["warnings"]
    asp = sheet(solar, "Asp")
    assert (asp.damage or "1d6", asp.gm_notes) == (dice, f"Damage/Attack: {cell}")
    assert cell in warning


@pytest.mark.parametrize("cell", ["3", "1d8 fire", "3 # attacks"])
def test_plain_damage_needs_no_remark(solar, cell):
    assert bring(solar, f"Name,HD,Damage\nAsp,2,{cell}").result["warnings"] == []
    assert sheet(solar, "Asp").damage == cell


def test_foes_outside_the_tables_of_a_note_are_pointed_out(solar):
    note = f"## Marsh\n{RAT}## Tower\nA ghost, HD 3.\n- 2 Bats, HD 1\n- Owl, HD 1\n"
    prose, bullets = bring(solar, note).result["warnings"]
    assert "line 7" in prose and "ghost" in prose
    assert "lines 8 to 9" in bullets and "2 Bats" in bullets


def test_a_check_finds_the_defaults_once_for_foes_with_like_options(solar, monkeypatch):
    asked, spec_of = [], verbs.spec_of
    monkeypatch.setattr(verbs, "spec_of", lambda *given: asked.append(1) or spec_of(*given))
    rows = "".join(f"\nOrc {n},{n},{n + 5},1d{n + 1},{n % 2},Note {n}" for n in range(1, 21))
    (grid,) = bring(solar, f"Name,HD,HP,Damage,Armour,Notes{rows}", check=True).blocks
    assert ["armor 1" in row[1] for row in grid.rows] == [True, False] * 10
    assert len(asked) == 2


def test_obsidians_roller_is_its_dice(solar):
    bring(solar, "| Name | HD | Damage |\n|-|-|-|\n| Asp | 2 | `dice: 2d4` |")
    assert sheet(solar, "Asp").damage == "2d4"


def test_size_and_armour_in_words_are_notes(solar):
    bring(solar, "Name,HD,Size,Armour\nOrc,1,M,leather")
    assert sheet(solar, "Orc").gm_notes == "Size: M; Armour: leather"


def test_a_check_shows_every_option_that_a_column_set(solar):
    (grid,) = bring(solar, "Name,HD,Armour,Side\nOrc,1,2,evil", check=True).blocks
    assert {"armor 2", "side evil"} < {*grid.rows[0][1].split(", ")}


def test_an_armour_class_under_the_heading_armour_takes_nothing_off_a_hit(solar):
    bring(solar, "Name,HD,Armour\nOrc,1,14 (hide)\nRat,1,3")
    found = [(who.armor, who.gm_notes) for who in (sheet(solar, "Orc"), sheet(solar, "Rat"))]
    assert found == [(0, "Armour class: 14 (hide)"), (0, "Armour class: 3")]


def test_a_last_row_that_adds_up_the_others_is_pointed_out(solar):
    (warning,) = bring(solar, "Name,HD,Qty\nRat,1,6\nOrc,2,1\nRazem,3,7").result["warnings"]
    assert "Razem" in warning

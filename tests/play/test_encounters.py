"""Prepared encounters, copies, and their tables."""

import io

import pytest
from openpyxl import Workbook

from playing import durabilities
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError, UnreadableError
from rollkeeper.play.encounters.bestiaries import read_bestiary
from rollkeeper.play.encounters.verbs import AddPreparedFile

AMBUSH = """
    opponent Raider --hd 1 --count 3 --helm --in Ambush
    item Raider "old pistol" --durability 2 --in Ambush
    set Raider ranged off --item old --in Ambush
    opponent Chief --hd 3 --vitality 20 --hidden --notes "=Flees, at | *half*" --in Ambush
    set Chief armor 2 --in Ambush
    item Chief hex --spell --damage 1d6 --count 2 --description "It hums" --in Ambush
    prepare Ambush --notes "Behind the dune"
"""
FLEET = """
    vehicle Corsair --hull 24 --maneuverability 12 --targeting 11 --hd 3 --in Blockade
    edit Corsair scale=starship armor=heavy shields=2 durability=4 destruction=2 --in Blockade
"""
FORD = """
    fighter Gnoll --dice 3d20 --ep 0 --size 1 --count 2 --side pack --in Ford
    weapon Gnoll sling --kind thrown --bonus -1 --in Ford
    spell Gnoll howl --kind fun --cost 2 --in Ford
"""


def sheet(play, name):
    return {k: v for k, v in play(f'show "{name}"').items() if k not in ("id", "name", "text")}


def add(play, data, **given):
    return play.referee.perform(
        AddPreparedFile(read_bestiary(play.store.game, data, file="file"), given)
    ).as_json()


def test_it_is_out_of_play_and_unseen_until_it_starts_and_can_start_again(solar):
    player, before = solar.seat("Fhet"), solar("show")
    read = solar("log", player)["entries"]
    solar(AMBUSH)
    assert (solar("show"), solar("log", player)["entries"]) == (before, read)
    solar.refuses("harm Raider 1", UnknownError, "name")
    solar.refuses("prepared", ForbiddenError, seat=player)
    solar.refuses("item Fhet x --in Ambush", ForbiddenError, "in", seat=player)

    assert solar("start amb")["names"] == ["Raider 1", "Raider 2", "Raider 3", "Chief"]
    told = str(solar("log", player)["entries"][-1])
    assert "Raider 3 enter" in told
    assert not any(word in told for word in ("Chief", "Ambush", "dune", "pistol"))
    solar('harm opponents 3\nset "Raider 1" durability 1 --item old')
    assert solar("start Ambush")["names"] == ["Raider 4", "Raider 5", "Raider 6", "Chief 2"]
    assert (sheet(solar, "Raider 4")["vitality"], durabilities(sheet(solar, "Raider 4"))) == (
        4,
        {"old pistol": 2},
    )
    solar("undo")
    assert len(solar("show")["combatants"]) == 7


@pytest.mark.parametrize(
    ("changes", "vitality"), [("hd=3", 12), ("hd=3 vitality=5", 5), ("vitality=5 hd=3", 5)]
)
def test_a_lines_vitality_follows_its_hd_unless_it_was_given(solar, changes, vitality):
    solar(AMBUSH + f"edit Raider {changes} --in Ambush\nset Chief hd 9 --in Ambush\nstart Ambush")
    assert [sheet(solar, name)["vitality"] for name in ("Raider 1", "Chief")] == [vitality, 20]
    solar("set Raider 1 hd 7")
    assert sheet(solar, "Raider 1")["max_vitality"] == vitality


def test_lines_are_changed_and_removed_with_the_usual_verbs(solar):
    solar(AMBUSH + "set Raider count 2 --in Ambush\nset Raider vitality 9 --in Ambush")
    solar("remove Raider --item old --in Ambush\nremove Chief --in Ambush")
    solar('rename Raider Sand Thief --in Ambush\nprepare "Dune fight" --was Ambush')
    solar("set Sand Thief hd 2 --in Dune fight")
    assert solar("start Dune")["names"] == ["Sand Thief 1", "Sand Thief 2"]
    thief = sheet(solar, "Sand Thief 2")
    assert (thief["vitality"], thief["max_vitality"], thief["hd"], thief["gear"]) == (9, 9, 2, [])
    assert "has an owner" in solar.refused("item party fuel --in Dune")
    solar.refuses("item Sand x --in Nowhere", UnknownError, "in")
    assert solar("remove --in Dune\nprepared")["encounters"] == []


def test_a_copy_is_fresh_has_the_gear_and_takes_other_options(solar):
    solar(AMBUSH + "start Ambush")
    chief = sheet(solar, "Chief")
    solar("harm Chief 5\neffect Chief dazed\nuse Chief hex\nopponent Twin --like Chief")
    assert sheet(solar, "Twin") == chief
    assert solar("opponent Big --like Raider --hd 5 --count 2")["names"] == ["Big 1", "Big 2"]
    assert (sheet(solar, "Big 2")["vitality"], solar.record("Big 2").helm) == (20, True)
    solar.refuses("opponent Double --like Kaylia", IllegalError, "hd")
    solar.refuses("opponent Nothing", UnreadableError, "hd")
    solar("opponent Double --like Kaylia --hd 1")
    assert list(durabilities(sheet(solar, "Double"))) == ["heavy pistol"]


def test_namesakes_that_differ_are_not_guessed_between(solar):
    solar("opponent Imp --hd 1 --in Pit\nopponent Imp --hd 2 --in Cave")
    assert "Imp in Pit or Imp in Cave" in solar.refused("opponent X --like Imp")
    solar('opponent X --like "Imp in Cave"')
    assert sheet(solar, "X")["hd"] == 2


@pytest.mark.parametrize("form", ["csv", "markdown"])
@pytest.mark.parametrize(("game", "lines"), [("solar", AMBUSH), ("solar", FLEET), ("hits", FORD)])
def test_an_export_comes_back_whole(campaign, game, lines, form):
    def started(play):
        (encounter,) = play("prepared")["encounters"]
        return encounter, [sheet(play, n) for n in play(f"start {encounter['name']}")["names"]]

    play = campaign(game)
    play(lines)
    document, wanted = play(f"prepared --format {form}")["document"], started(play)
    play("undo")
    assert '"=Flees' not in document
    assert add(play, document, overwrite=True)["names"] == [wanted[0]["name"]]
    assert started(play) == wanted


TYPED = [
    "Encounter;Name;HD;Count;Hidden;Owner\r\nPit;Imp;2;3,0;x;\r\n;fork;;;;Imp\r\n",
    "encounter,name,hd,count,hidden,owner\n,,-,-,,\nPit,Imp,２,３,yes,\n,fork,,,,Imp\n",
    "Pit\n\nowner\tname\t--hd\tcount\thidden\nImp\tfork\n\tImp\t2\t3\tTRUE\n",
    "# Pit\n\n| **Name** | hd | count | hidden | owner |\n|-|-|-|-|-|\n| Imp | 2 | 3 | yes | - |\n"
    "| fork | | | | Imp |\n",
]


def workbook():
    book, out = Workbook(), io.BytesIO()
    book.active.title = "Pit"
    book.active.append(["name", "hd", "count", "hidden", "owner"])
    book.active.append(["Imp", 2, 3.0, True])
    book.active.append(["fork", None, None, None, "Imp"])
    book.save(out)
    return out.getvalue()


def test_tables_are_read_as_people_save_them(solar):
    for data in (*TYPED, TYPED[0].encode("utf-16"), workbook()):
        assert add(solar, data, overwrite=True)["names"] == ["Pit"]
        (encounter,) = solar("prepared")["encounters"]
        assert encounter["lines"] == [{"name": "Imp", "count": 3, "hidden": True, "gear": ["fork"]}]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bat,many", '"many" will not do for hd'),
        ("Bat,", "needs hd"),
        ("Imp,1", "already"),
        ("Bat,1,yes", "a slip for hidden"),
        ("fang,,,Cat", '"Cat"'),
        ("Bat,1,,,stray", "under no heading"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(solar, row, cause):
    table = f"name,hd,hiden,owner; Imp,2; {row}".replace('"', "")
    refusal = solar.refused(f'prepared-add "{table}" --name Pit')
    assert refusal.startswith("Line 3")
    assert cause in refusal


def test_imported_fighters_are_foes_unless_their_row_says_otherwise(hits):
    rows = "name,dice,side,like; Imp,2d20,,; Guard,2d20,watch,; Bear,2d40,none,; Twin,,,Brann"
    hits(f'prepared-add "{rows}" --name Den')
    exported = hits("prepared Den --format csv")["document"]
    assert ',"none",' in next(line for line in exported.splitlines() if "Bear" in line)
    sides = [sheet(hits, name)["side"] for name in hits("start Den")["names"]]
    assert sides == ["foes", "watch", "", "heroes"]

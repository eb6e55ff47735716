"""Tables mean in Foundry what they mean here, coming in and going out."""

import json
from fractions import Fraction

import pytest

import rollkeeper
from rollkeeper.dice import GivenDice
from rollkeeper.errors import IllegalError
from rollkeeper.tables import Row, Table, draw, read_tables, row_chances, write_tables
from rollkeeper.tables.writing import FORMATS
from terminal import run


def document(formula, *results):
    listed = [{"range": span, "weight": weight, "text": text} for span, weight, text in results]
    return json.dumps({"name": "Tide", "formula": formula, "results": listed})


def exported(*tables):
    return json.loads(write_tables(tables, "foundry"))


SHORT = document("2d4", ([3, 4], 1, "Ebb"), ([5, 5], 1, "Flood"))


def test_a_total_past_the_rows_is_rolled_again():
    found = read_tables(SHORT)
    (table,) = found.tables
    assert row_chances(table).chances == (Fraction(5, 9), Fraction(4, 9))
    assert draw(table, GivenDice([4, 4, 1, 1, 1, 2])).rows[0].text == "Ebb"
    assert "a roll above 5 is made again" in found.warnings[1]
    for form in FORMATS:
        assert read_tables(write_tables([table], form)).tables == (table,)


def test_a_campaign_keeps_that(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tide.json").write_text(SHORT)
    run("new sea --game hits")
    run("table import tide.json")
    assert run("--json draw Tide --faces 4,4,1,2").answer["rows"] == ["Ebb"]


def test_a_modifier_still_reaches_the_end_row_of_a_table_that_fits_its_die():
    (table,) = read_tables(document("1d2", ([1, 1], 1, "Ebb"), ([2, 2], 1, "Flood"))).tables
    assert draw(table, GivenDice([2]), modifier=5).rows[0].text == "Flood"


def test_with_no_formula_the_weights_decide():
    found = read_tables(document("", ([1, 1], 3, "Ebb"), ([2, 9], 1, "Flood")))
    assert found.tables == (Table("Tide", "1d4", (Row(1, 3, "Ebb"), Row(4, 4, "Flood"))),)
    assert "afresh from the weights" in found.warnings[0]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("[[/save ability=dex dc=14 format=long]]", "DC 14 Dexterity saving throw"),
        ("[[/check str ath 10]]", "DC 10 Strength Athletics check"),
        ("[[/skill prc]]{Look out}", "Look out"),
        ("[[/damage 1d6 + 2 type=fire average=true]]", "[[1d6 + 2]] fire"),
        ("[[/damage 1d6 fire & 2 cold]]", "[[1d6]] fire and 2 cold"),
        ("[[/damage 1d6 fire]]{a burn}", "a burn ([[1d6]] fire)"),
        ("[[/heal 2d4]]", "[[2d4]]"),
        ("&amp;Reference[condition=prone apply=false]", "prone"),
        ("@Check[reflex|dc:20|basic]", "DC 20 Reflex saving throw"),
        ("@Damage[(2d6+1)[fire],1d4[acid]]", "[[(2d6+1)]] fire and [[1d4]] acid"),
        ("@Template[type:cone|distance:15]", "15-foot cone"),
        ("[[1d6r1]] or [[/r d8 # for 2r]]", "[[1d6ro1]] or [[/r d8 # for 2r]]"),
    ],
)
def test_the_markup_of_a_game_system_becomes_words(markup, words):
    found = read_tables(document("1d1", ([1, 1], 1, markup)))
    assert (found.tables[0].rows[0].text, found.warnings) == (words, ())


def test_unknown_markup_warns():
    found = read_tables(document("1d1", ([1, 1], 1, "[[/summon crab]]")))
    assert 'has "[[/summon crab]]", which is read as "crab"' in found.warnings[0]


def test_a_link_is_exported_as_a_result_that_foundry_follows():
    texts = ["{table Gems}", "A bag of {draw 2 from gems}", "[[/save con]] &Reference[x]"]
    loot = Table("Loot", "1d3", tuple(Row(n, n, text) for n, text in enumerate(texts, 1)))
    gems = Table("Gems", "1d1", (Row(1, 1, "Opal"),))
    key, results = exported(gems)["_id"], exported(loot)["results"]
    assert len(key) == 16
    assert [(each["range"][0], each["type"], each.get("documentId")) for each in results] == [
        (1, "document", key),
        (2, "text", None),
        (2, "document", key),
        (2, "document", key),
        (3, "text", None),
    ]
    assert results[0]["documentUuid"] == f"RollTable.{key}"
    assert results[0]["documentCollection"] == "RollTable"
    for tables in ((loot,), (loot, gems)):
        assert read_tables(write_tables(tables, "foundry")).tables == tables


@pytest.mark.parametrize(
    ("die", "formula"),
    [
        ("1d6!", "1d6x"),
        ("2d6!!", "2d6x"),
        ("1d6e>4", "1d6x>4"),
        ("1d100%100", "1d100-1"),
        ("1d20%3", "1d20 % 3"),
        ("1d6r1+1d6ro2", "1d6rr1+1d6r2"),
        ("4d6plmi2", "4d6dl1min2"),
        ("4d6>=5f1", "4d6cs>=5df1"),
        ("2d6!r1", "2d6x6rr1"),
        ("4d6>=5f", "4d6cs>=5df1"),
        ("1d6/2", "floor(1d6/2)"),
        ("d66", "1d6*10+1d6"),
    ],
)
def test_a_die_is_exported_in_foundrys_spelling(die, formula):
    table = Table("T", die, (Row(11, 66, "a"),))
    assert exported(table)["formula"] == formula
    assert read_tables(write_tables([table], "foundry")).tables == (table,)
    if die != "d66":
        assert rollkeeper.odds(formula, dialect="foundry").mean == rollkeeper.odds(die).mean


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("[[2d6!]] rats!", "[[2d6x]] rats!"),
        ("[[1d6/2 hot/cold goldfinger, 50%]]", "[[floor(1d6/2) hot/cold goldfinger, 50%]]"),
        ("[[1d20adv]] [[4d6p1]]", "[[1d20adv]] [[4d6p1]]"),
    ],
)
def test_dice_in_a_row_are_too_and_their_words_stay(ours, theirs):
    assert exported(Table("T", "1d1", (Row(1, 1, ours),)))["results"][0]["text"] == theirs


@pytest.mark.parametrize("die", ["1d6!p", "1d20 adv", "4d6p1", "4d6k>2", "1d6r1r2", "1d6!5!6"])
def test_a_die_that_foundry_lacks_is_refused(die):
    with pytest.raises(IllegalError, match="Foundry"):
        exported(Table("T", die, (Row(1, None, "a"),)))


def test_end_rows_reach_the_ends_of_the_die_and_an_edit_in_foundry_wins():
    written = exported(Table("T", "1d20", (Row(2, 5, "a"), Row(6, 9, "b"))))
    assert [each["range"] for each in written["results"]] == [[1, 5], [6, 20]]
    written["formula"], written["results"][1]["range"] = "1d12", [6, 12]
    (table,) = read_tables(json.dumps(written)).tables
    assert (table.die, table.rows[1]) == ("1d12", Row(6, 12, "b"))


def linking(name, *targets):
    return Table(name, "1d1", (Row(1, 1, " ".join(f"{{table {x}}}" for x in targets) or "End"),))


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Gems & Jewels", "Gems & Jewels"), ("a@b > 5", "a@b > 5"), ("<b>Gems", "‹b>Gems")],
)
def test_a_links_name_is_plain_text(name, shown):
    tables = (linking("Loot", name), linking(name))
    assert exported(*tables)[0]["results"][0]["text"] == shown
    assert read_tables(write_tables(tables, "foundry")).tables == tables


@pytest.mark.parametrize("step", [1, -1])
def test_a_chain_that_foundry_cannot_follow_is_refused(step):
    chain = [*(linking(f"T{n}", f"T{n + 1}") for n in range(6)), linking("T6")]
    assert len(exported(*chain[1:][::step])) == 6
    with pytest.raises(IllegalError, match="T0 > T1 > T2 > T3 > T4 > T5 > T6"):
        exported(*chain[::step])


def test_a_link_that_closes_a_circle_is_left_to_the_game_master():
    tables = (linking("Road", "Inn"), linking("Inn", "Road", "Inn"))
    road, inn = exported(*tables)
    assert [each["type"] for each in road["results"] + inn["results"]] == ["document", "text"]
    assert (road["description"], inn["description"][-10:]) == ("", "Inn, Road.")
    assert read_tables(write_tables(tables, "foundry")).tables == tables

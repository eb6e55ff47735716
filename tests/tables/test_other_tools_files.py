"""Files from Foundry VTT, Roll20 and Obsidian."""

import json

import pytest

from rollkeeper.dice import GivenDice
from rollkeeper.errors import UnreadableError
from rollkeeper.tables import draw, finder, read_tables


def rows(data, table=0):
    return [(row.low, row.high, row.text) for row in read_tables(data).tables[table].rows]


def foundry(*results, **fields):
    numbered = [{"range": [n, n], "weight": 9} | each for n, each in enumerate(results, 1)]
    return {"name": "Loot", "formula": f"1d{len(results)}", "results": numbered} | fields


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (
            {"type": 0, "text": "<p>Salt &amp; <b>iron</b></p><p>for <name></p>"},
            "Salt & iron for <name>",
        ),
        ({"type": "text", "name": "", "description": "<p>Salt</p>"}, "Salt"),
        ({"type": "text", "name": "Salt", "description": None}, "Salt"),
        ({"name": "Salt", "description": "<p>A sack</p>"}, "Salt: A sack"),
        ({"name": "Salt", "description": "<p><b>Salt</b>, a sack</p>"}, "Salt, a sack"),
        ({"name": "Salt", "description": "Salted cod"}, "Salt: Salted cod"),
        ({"text": "[[/r d8]] of @UUID[Item.abc]{Salt}"}, "[[/r d8]] of Salt"),
        ({"type": 1, "text": "Salt", "documentCollection": "Item", "documentId": "a"}, "Salt"),
        ({"type": 2, "text": "Salt", "documentCollection": "", "documentId": None}, "Salt"),
    ],
)
def test_the_words_of_each_foundry_version_are_read(result, text):
    assert rows(json.dumps(foundry(result))) == [(1, 1, text)]


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "g3m"},
        {"type": 0, "text": "Old name", "documentCollection": "RollTable", "documentId": "g3m"},
        {
            "type": "pack",
            "text": "Old name",
            "documentCollection": "mod.tables",
            "documentId": "g3m",
        },
        {"type": "document", "name": "Old name", "documentUuid": "Compendium.a.b.RollTable.g3m"},
        {"text": "@UUID[RollTable.g3m]{roll here}"},
        {"text": "@RollTable[Gems]"},
    ],
)
def test_a_foundry_link_finds_its_table_in_the_same_file_or_another(link):
    loot, gems = foundry(link), foundry({"text": "Opal"}, name="Gems", _id="g3m")
    for together in (json.dumps([loot, gems]), f"{json.dumps(loot)}\n{json.dumps(gems)}"):
        assert (rows(together), read_tables(together).warnings) == ([(1, 1, "{table Gems}")], ())
    alone, find = read_tables(json.dumps(loot)), finder(read_tables(json.dumps(gems)).tables)
    assert "row 1 links to" in alone.warnings[0]
    assert read_tables(json.dumps(loot), find=find).warnings == ()
    assert draw(alone.tables[0], GivenDice([1, 1]), find=find).rows[0].text == "Opal"


@pytest.mark.parametrize("formula", ["", "1", None, "1d@level"])
def test_a_useless_formula_is_replaced(formula):
    found = read_tables(json.dumps(foundry({"text": "a"}, {"text": "b"}, formula=formula)))
    assert found.tables[0].die == "1d2"
    assert "inferred" in found.warnings[0]


@pytest.mark.parametrize("around", ["```json\n%s\n```", "// Saved on Friday\n%s"])
def test_json_is_found_under_a_fence_or_a_comment(around):
    assert rows(around % json.dumps(foundry({"text": "a"}), indent=1)) == [(1, 1, "a")]


def test_raw_control_characters_and_the_replacement_flag_are_read():
    data = json.dumps(foundry({"text": "a@@b"}, replacement=False)).replace("@@", "\n\x02\t")
    (table,) = read_tables(data).tables
    assert (table.rows[0].text, table.replacement) == ("a b", False)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('{\n"name": "a",\n"results": [', "line 3"),
        ('{"name": "An actor"}', "no Foundry table"),
        ("[" * 100_000, "nested too deeply"),
        ('{"results": [{"range": [1, "x"]}]}', "Result 1 has an unreadable range"),
        ('{"results": [7]}', "Result 1 is not a table result"),
    ],
    ids=range(5),
)
def test_broken_json_is_refused_with_its_place(data, words):
    with pytest.raises(UnreadableError, match=words):
        read_tables(data)


ROLL20 = """
!import-table --Dock-Finds --show
!import-table-item --Dock-Finds --<%%91%%><%%91%%>1d4<%%93%%><%%93%%> eels--alive --3 --
!import-table-item --Dock-Finds --A net[TABLEEXPORT:ESCAPE] torn --heavy --net.png
!import-table --Gems --hide
!import-table-item --Gems --Opal
!import-table-item   --Dock-Finds   --[[2t[Gems]]] --2 --
"""


def test_roll20_commands_give_weighted_tables():
    assert rows(ROLL20) == [
        (1, 3, "[[1d4]] eels--alive"),
        (4, 4, "A net -- torn"),
        (5, 6, "{draw 2 from Gems}"),
    ]
    found = read_tables(ROLL20)
    assert [(t.name, t.die) for t in found.tables] == [("Dock-Finds", "1d6"), ("Gems", "1d1")]
    assert found.warnings == ("Line 4 has an odd weight, which counts as 1.",)


def test_a_roll20_item_without_text_is_refused_by_line():
    with pytest.raises(UnreadableError, match="Line 8"):
        read_tables(ROLL20 + "!import-table-item --Gems")


NOTE = r"""---
tags: [coast]
---
# The coast

Some *prose* with a | in it.

## Beach finds

| `dice: 1d6` | Find | Worth |
|:--|---|--:|
| 1–2 | **Kelp** \| wrack<br>heaped | |
|  |  |  |
| 3 | `dice: 2d4` crabs, 2d6*10 shells and 1d4*5 stones | 1 |

| 4-5 | [[Gull King|A gull]] on a [post](post.md) | 2 | extra |
| 6 | `dice: [[Coast#^wrecks]]` | |
^finds

More prose.

- a remark
- another

### Shipwrecks (d4)
> | Roll | Wreck |
> | - | - |
> | 1-3 | A skiff |
> | 4 | A galleon |

^wrecks

## Winds
- North
- South,
  and warm

## Tides
1. Low
2. High

## Moons
- **1-3**: Dark
- **4**: Full
"""


def test_a_note_gives_its_tables_and_lists():
    found = read_tables(NOTE)
    assert [(table.name, table.die) for table in found.tables] == [
        ("Beach finds", "1d6"),
        ("Shipwrecks", "1d4"),
        ("Winds", "1d2"),
        ("Tides", "1d2"),
        ("Moons", "1d4"),
    ]
    assert rows(NOTE) == [
        (1, 2, "Kelp | wrack heaped"),
        (3, 3, "[[2d4]] crabs, 2d6*10 shells and 1d4*5 stones; Worth: 1"),
        (4, 5, "A gull on a post; Worth: 2 | extra"),
        (6, 6, "{table Shipwrecks}"),
    ]
    assert rows(NOTE, 2) == [(1, 1, "North"), (2, 2, "South, and warm")]
    assert rows(NOTE, 4) == [(1, 3, "Dark"), (4, 4, "Full")]
    assert "The list at line 22 is left out" in found.warnings[0]


@pytest.mark.parametrize(
    "data",
    [
        "d2 | Result\n--- | ---\n1 | a\n2 | b",
        "| 1 | a |\n|---|---|\n| 2 | b |",
        "| | |\n|---|---|\n| d2 | Result |\n| 1 | a |\n| 2 | b |",
        "| Name |\n|---|\n| a |\n| b |",
        "| d2 | Result |\n| 1 | a |\n| 2 | b |",
        "* a\n* b",
        "1. a\n1. b\n^list",
        "# Title\n\n1 a\n2 b",
    ],
)
def test_other_shapes_of_markdown_lose_no_row(data):
    assert rows(data) == [(1, 1, "a"), (2, 2, "b")]


def test_a_markdown_refusal_counts_the_front_matter_in_its_line():
    with pytest.raises(UnreadableError, match="Line 14"):
        read_tables(NOTE.replace("| 3 |", "| 3x |"))

"""Rollers written as Markdown links, and lists that look a little like prose."""

import pytest

from rollkeeper.tables import read_tables

ATTIC = """# Attic

| dice: 1d2 | Find |
|---|---|
| 1 | {} |
| 2 | dust |

# Boxes

| Box |
|---|
| hats |
| letters |

^boxes
"""


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("`dice: [](Attic.md#^boxes)`", "{table Boxes}"),
        ("`dice: [the boxes](../House/Attic.md#%5Eboxes)`", "{table Boxes}"),
        ('`dice:[](<Attic.md#^boxes> "Boxes")`', "{table Boxes}"),
        ("`dice-mod: [](#^boxes)`", "{table Boxes}"),
        ("`dice: [](Attic#Boxes)`", "{table Boxes}"),
        ("dice: [](Attic.md^boxes)", "{table Boxes}"),
        (r"`dice: 2[](Attic.md#^boxes)\|Box`", "{draw 2 from Boxes, column Box}"),
        ("`dice: 1d4[](Attic.md#^boxes)`", "{draw 1d4 from Boxes}"),
        ("`dice: [](Old%20Shed%20(east).md#^tins)`", "{table Old Shed (east)#tins}"),
        ("`dice: 1d4` [hats](Hats.md)", "[[1d4]] hats"),
    ],
)
def test_a_roller_may_have_a_markdown_link(cell, text):
    assert read_tables(ATTIC.format(cell), "Attic").tables[0].rows[0].text == text


@pytest.mark.parametrize(
    "lines",
    [
        [
            "frost - the floor is ice for 1d4 turns. 3",
            "smoke - nobody sees past their arm. 5",
            "Calm - nothing stirs. 2",
        ],
        ["Hard frost: the floor is ice until the sun is up", "smoke: thick", "calm: no wind."],
        ["the floor is ice until the sun is well up. (rare)", "smoke rises. (common)", "Calm."],
        ["a rusty key lying in the dust under the old bed", "a lamp", "Three coins"],
    ],
)
def test_a_list_in_small_letters_is_not_wrapped_prose(lines):
    found = read_tables("\n".join(lines))
    assert [row.text for row in found.tables[0].rows] == lines
    assert ("ends in a number" in found.warnings[0]) == lines[0].endswith("3")


def test_a_row_in_a_terminals_colours_is_still_a_row():
    note = ATTIC.format("moths").replace("| 2 | dust |", "\x1b[32m| 2 | dust |\x1b[0m")
    assert [row.text for row in read_tables(note).tables[0].rows] == ["moths", "dust"]

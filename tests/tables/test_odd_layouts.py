"""Tables that a book's layout or a slip of the hand has put out of shape."""

import io

import openpyxl
import pytest

from rollkeeper.dice import GivenDice
from rollkeeper.tables import Row, Table, draw, read_tables

TREES = [("1-2", "Ash"), ("3-4", "Birch"), ("5-6", "Cedar"), ("7-8", "Elm")]


def rows(data):
    (table,) = read_tables(data).tables
    return [(row.label, row.text) for row in table.rows]


def warned(data, words):
    return any(words in warning for warning in read_tables(data).warnings)


def trees(separator, odd=(), shape=""):
    shapes = (shape if at in odd else "{}" + separator + "{}" for at in range(4))
    return "\n".join(each.format(*row) for each, row in zip(shapes, TREES, strict=True))


@pytest.mark.parametrize("odd", [[0], [1], [3], [2, 3]])
@pytest.mark.parametrize(
    ("head", "separator"),
    [("", "\t"), ("d8\tTree\n", "\t"), ("d8,Tree\n", ","), ("d8 | Tree\n--|--\n", " | ")],
)
def test_a_row_that_lacks_its_separator_is_still_a_row(head, separator, odd):
    assert rows(head + trees(separator, odd, "{} {}")) == TREES


def test_a_lone_number_without_its_separator_warns_and_a_title_stays_one():
    data = "100 Trees\n1\tAsh\n2\tBirch\n3 Cedar\n4\tElm"
    assert [text for _, text in rows(data)] == ["Ash", "Birch", "Cedar", "Elm"]
    assert warned(data, "Line 4 lacks a separator")


@pytest.mark.parametrize("odd", [[0], [1], [3], [1, 2]])
@pytest.mark.parametrize(
    ("separator", "shape"),
    [
        (" ", "WOODS  {} {}"),
        (" ", "Deep Woods {} {}"),
        (" ", "PART 9   {} {}"),
        ("\t", "WOODS  {}\t{}"),
    ],
)
def test_a_word_in_the_margin_hides_no_row(separator, shape, odd):
    data = trees(separator, odd, shape)
    assert rows(data) == TREES
    assert warned(data, f"The start of line {odd[0] + 1} is left out")


def test_a_page_number_in_the_margin_hides_no_row():
    assert rows(trees(" ", [2], "42    {} {}")) == TREES


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("1 Ash\nOnly 2 Grow Here\n2 Elm", [("1", "Ash Only 2 Grow Here"), ("2", "Elm")]),
        ("Level 1 Woods\n2-6 Ash\n7-12 Elm", [("2-6", "Ash"), ("7-12", "Elm")]),
        ("1   2 owls\n2   3 bats", [("1", "2 owls"), ("2", "3 bats")]),
        ("1 Gain 3 gold\n2 Gain 4 gold", [("1", "Gain 3 gold"), ("2", "Gain 4 gold")]),
        ("1\tAsh\t3\tsp\n2\tElm\t9\tgp", [("1", "Ash; 3; sp"), ("2", "Elm; 9; gp")]),
    ],
)
def test_a_number_among_words_is_no_row(data, expected):
    assert rows(data) == expected


@pytest.mark.parametrize(
    "data",
    [
        "1-2   Ash    5-6   Cedar\n3-4   Birch    7-8   Elm",
        "1-2 Ash 3-4 Birch\n5-6 Cedar 7-8 Elm",
        "d8 Tree d8 Tree\n1-2 Ash 5-6 Cedar\n3-4 Birch 7-8 Elm",
    ],
)
def test_a_table_printed_in_two_columns_is_unfolded_with_a_warning(data):
    assert rows(data) == TREES
    assert warned(data, "side by side")
    assert read_tables(data, "Tree").tables[0].name == "Tree"


def test_columns_may_be_three_or_uneven_or_parted_by_tabs():
    found = rows("1 Aa 3 Cc 5 Ee\n2 Bb 4 Dd 6 Ff")
    assert [text for _, text in found] == ["Aa", "Bb", "Cc", "Dd", "Ee", "Ff"]
    assert rows("1-2 Ash 5-6 Cedar\n3-4 Birch") == TREES[:3]
    assert rows("1-2\tAsh\t5-6\tCedar\n3-4\tBirch\t7-8\tElm") == TREES


def test_a_long_row_does_not_make_a_list_prose():
    texts = ["You cough.", "The bell rings on and on. " * 20 + "It stops.", "You blink."]
    assert [text for _, text in rows("\n".join(texts))] == texts


@pytest.mark.parametrize(
    ("top", "again"),
    [
        ("# Cook\n\n| d2 | Dish |\n|-|-|", "| **d2** | **Vice** |"),
        ("| d2 | Dish |\n|-|-|", "| `dice: 1d2` | Vice |"),
        ("d2 | Dish", "d2 | Vice"),
    ],
)
def test_a_header_inside_a_grid_begins_another_table(top, again):
    found = read_tables(f"{top}\n1 | Stew\n2 | Pie\n{again}\n1 | Rum\n2 | Dice")
    assert [(t.name, t.die, [row.text for row in t.rows]) for t in found.tables] == [
        ("Dish", "1d2", ["Stew", "Pie"]),
        ("Vice", "1d2", ["Rum", "Dice"]),
    ]
    assert found.warnings == ()


@pytest.mark.parametrize(
    ("text", "faces", "drawn"),
    [
        ("1d6+2 x 10 nails", [1], "30 (1d6+2 x 10) nails"),
        ("(1d6+2)×10 nails", [1], "30 ((1d6+2)×10) nails"),
        ("1d6 + 1d4 x 10 nails", [1, 2], "21 (1d6 + 1d4 x 10) nails"),
        ("1d6 x 1,000 ants", [2], "2000 (1d6 x 1,000) ants"),
        ("1d6 x100 ants", [2], "200 (1d6 x100) ants"),
        ("3d6sp, 1d4x10ft", [1, 2, 3, 4], "6 (3d6) sp, 40 (1d4x10) ft"),
        ("4d6kh3, 2d6kh and 1d4a9", [], "4d6kh3, 2d6kh and 1d4a9"),
    ],
)
def test_dice_in_a_row_are_read_as_people_mean_them(text, faces, drawn):
    table = Table("T", "1d1", (Row(1, 1, text),))
    assert draw(table, GivenDice([1, *faces])).rows[0].text == drawn


def test_a_sum_that_is_multiplied_whole_warns():
    assert warned("1 1d6+2 x 10 nails\n2 Tar", "read as (1d6+2)*10")


def test_a_workbook_cell_is_read_as_it_is_shown():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in (["d100", "Result", "Risk"], ["1-99", "Thin_x000D_\nice", 0.07], [0, "Snow", 1]):
        book.active.append(line)
    book.active["C2"].number_format = book.active["C3"].number_format = "0%"
    book.active["A3"].number_format = "00"
    book.save(out)
    assert rows(out.getvalue()) == [("1-99", "Thin ice; Risk: 7%"), ("100", "Snow; Risk: 100%")]


def test_a_wide_gap_parts_columns_whatever_their_capitals():
    assert rows("1 Ash    3 a yew\n2 Elm    4 an oak")[2:] == [("3", "a yew"), ("4", "an oak")]


def test_a_word_that_may_be_from_the_margin_warns():
    assert warned("1-2 Ash\n3-4 Birch     WOODS\n5-6 Cedar", 'Line 2 keeps "WOODS"')
    assert rows("1 Ash\nwoods 2 Birch\n3 Cedar")[1] == ("2", "Birch")


@pytest.mark.parametrize("between", ["| d2 | Vice |\n|-|-|", "| | **Vice** |"])
def test_a_second_rule_or_a_title_over_the_results_begins_another_table(between):
    found = read_tables(f"| d2 | Dish |\n|-|-|\n|1|Stew|\n|2|Pie|\n{between}\n|1|Rum|\n|2|Dice|")
    assert [len(table.rows) for table in found.tables] == [2, 2]
    assert found.tables[1].name == "Vice"


@pytest.mark.parametrize(
    ("weights", "tops", "warns"),
    [
        (["1.5E+00", "２．５"], [3, 8], False),
        (["0,5", "1.200"], [1, 2401], False),
        (["0,5", "1,500"], [1, 4], False),
        (["1", "1.500"], [2, 5], True),
        (["1", "1,500"], [1, 1501], True),
    ],
)
def test_a_weight_is_read_as_its_neighbours_are_written(weights, tops, warns):
    data = "Result;Weight\n;-\nAsh;{}\nElm;{}".format(*weights)
    assert [row.high for row in read_tables(data).tables[0].rows] == tops
    assert warned(data, "which is read as") == warns


def test_a_note_about_the_file_is_no_title_and_the_result_leads_its_row():
    (table,) = read_tables("# Exported: today\nd1,Cost,Result\n1,5,Rope", "Gear").tables
    assert (table.name, table.rows[0].text) == ("Gear", "Rope; Cost: 5")

"""Finding tables in text pasted from a page, among its prose and footers."""

# ruff: noqa: E501 (a paste has long lines)
import textwrap

import pytest

from rollkeeper.errors import UnreadableError
from rollkeeper.tables import read_tables

BOOK = """Perils of the Salt Road

A caravan is in peril when one of these holds:

1. The lead camel is lame.
2. The well at the last halt was dry. (Ask the guide.)
3. A storm has blown for two days or more.

Thirst (1d100):
01 - 40 Nothing yet.
41 - 80 Cracked lips.
81 - 95 Visions.
96+ Collapse.

Thirst rises by 10 for each day without shade, and by 20 if the party marches at noon.

Night Troubles:
Nights are cold, and the watch is often asleep. The guide may use these results or think of worse ones, as the story needs.
(Who left the gate open?)

01 - 30 A quiet night, for once...

31 - 60 Jackals circle the camp until dawn. Whoever keeps watch must stay awake or lose half

the dried meat, and then 2 more days of bread.

61 - 90 A stranger asks for water. If refused, he returns with 4 friends and takes 61 coins or 10 Skins of wine.
91+ The dunes move, and the road is gone. Finding it again takes a day and a night, and the camels will not be hurried... Think -very- lost.

Day Troubles:
These come while the caravan is moving.

01 - 50 Flies.
51 - 99 A wheel splits, and there is no wood for miles in any direction (so someone must walk.)
00 An oasis that is on no map."""

ROWS = [
    ["Nothing yet.", "Cracked lips.", "Visions.", "Collapse."],
    [
        "A quiet night, for once...",
        "Jackals circle the camp until dawn. Whoever keeps watch must stay awake or lose half "
        "the dried meat, and then 2 more days of bread.",
        "A stranger asks for water. If refused, he returns with 4 friends and takes 61 coins or "
        "10 Skins of wine.",
        "The dunes move, and the road is gone. Finding it again takes a day and a night, and the "
        "camels will not be hurried... Think -very- lost.",
    ],
    [
        "Flies.",
        "A wheel splits, and there is no wood for miles in any direction (so someone must walk.)",
        "An oasis that is on no map.",
    ],
]


def texts(data):
    return [[row.text for row in table.rows] for table in read_tables(data).tables]


def test_tables_are_found_among_prose_and_named_by_their_titles():
    found = read_tables(BOOK)
    assert [(table.name, table.die) for table in found.tables] == [
        ("Thirst", "1d100"),
        ("Night Troubles", "1d100"),
        ("Day Troubles", "1d100"),
    ]
    assert texts(BOOK) == ROWS
    assert "numbered list at line 5 is left out" in found.warnings[0]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_the_width_of_the_page_changes_no_row(gap):
    for width in range(36, 130, 2):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in BOOK.split("\n"))
        assert texts("\n".join(lines).replace("\n\n", gap)) == ROWS, width


@pytest.mark.parametrize(
    "between",
    [
        "\n\n42 The Salt Road\n\n",
        "\n3 The Salt Road\n\f",
        "\n\n3\n\n",
        "\n17\n",
        "\n\n214\nPART 3 | ROADS\n",
        "\nPage 3 of 9\n",
        "\nThe Salt Road 12\n\f",
        "\n\f4 The Salt Road\n",
    ],
)
def test_a_page_footer_is_no_row_and_is_named(between):
    data = f"1 A lame camel.\n2 A dry well.{between}3 A storm.\n4 Bandits."
    assert texts(data) == [["A lame camel.", "A dry well.", "A storm.", "Bandits."]]
    assert "is left out" in read_tables(data).warnings[0]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("1-3\nA lame\ncamel.\n4-6\n\nA well.", ["A lame camel.", "A well."]),
        ("1\nCamel\n2\nWell\n3\nStorm", ["Camel", "Well", "Storm"]),
        (
            "1-3 A cara\xad\nvan of ﬁsh\xadmongers\n4 A well-\nworn map",
            ["A caravan of fishmongers", "A well-worn map"],
        ),
        (
            "1 A chest with\n2 locks.\n2 A well.\n3 A storm.",
            ["A chest with 2 locks.", "A well.", "A storm."],
        ),
        ("1 - Camel\n2 - 6 bandits\n3 - Well", ["Camel", "6 bandits", "Well"]),
        (
            "1 2d6 bandits, 3 camels\n2 10 wells, 1 dry",
            ["2d6 bandits, 3 camels", "10 wells, 1 dry"],
        ),
        ("1-3 A camel\n- a lame one.\n4 A well.", ["A camel - a lame one.", "A well."]),
        ("# Road\n1-3 Gear:\n- rope\n- salt\n4 A well.", ["Gear: - rope - salt", "A well."]),
        ("1-3 Beat a roll of\n20.\n4-6 A well.", ["Beat a roll of 20.", "A well."]),
        ("1\n2\n3\nCamel\nWell\nStorm", ["Camel", "Well", "Storm"]),
        ("Camel\n2 wells\n3 maps\nStorm", ["Camel", "2 wells", "3 maps", "Storm"]),
        ("1) camel\n2) well", ["camel", "well"]),
        ("1 Camel\n2 Well\n4 Storm\n3 Map\n5 Flies", ["Camel", "Well", "Storm", "Map", "Flies"]),
        ("1 Camel\n2 Well\n2 Storm\n3 Map", ["Camel", "Well", "Storm", "Map"]),
        ("1-3 Camel\n3-5 Well\n9 Storm", ["Camel", "Well", "Storm"]),
        ("1 Ant 4 Dog\n2 Bat 5 Eel\n3 Cat 6 Fox", ["Ant", "Bat", "Cat", "Dog", "Eel", "Fox"]),
        ("1-3\tA lame\ncamel\n4\tA well", ["A lame camel", "A well"]),
        ("1 Camel\n2 Well\nWhen the party rests, roll again.", ["Camel", "Well"]),
        ("1 Camel.\n2 A well with\n9 The Road\n\fno rope.", ["Camel.", "A well with no rope."]),
        ("Names:\nAda\nBrom, the elder\nCyr", ["Ada", "Brom, the elder", "Cyr"]),
        ('Ada\n"Brom, the elder"\nCyr', ["Ada", "Brom, the elder", "Cyr"]),
    ],
)
def test_an_awkward_paste_gives_its_rows(data, expected):
    assert texts(data) == [expected]


def test_a_column_heading_gives_the_die_and_is_not_read_again_on_the_next_page():
    found = read_tables("2d6 Reaction\n2-6 Hostile\n\f2d6 Reaction\n7-12 Friendly\n")
    (table,) = found.tables
    assert (table.name, table.die, found.warnings) == ("Reaction", "2d6", ())
    assert [row.text for row in table.rows] == ["Hostile", "Friendly"]


def test_a_line_that_might_belong_to_the_last_row_is_named():
    assert "Line 3 is left out" in read_tables("1 Camel\n2 Well\nStorm").warnings[0]


def test_prose_alone_is_no_table():
    prose = "The road runs east from the last well, and nobody who knows it travels by day. " * 5
    for data in (prose, textwrap.fill(prose, 60)):
        with pytest.raises(UnreadableError, match="No table"):
            read_tables(data)

"""Obsidian notes that link to each other, and what their tables are called."""

import pytest

from rollkeeper.dice import GivenDice
from rollkeeper.tables import draw, finder, read_tables
from terminal import run


def grid(*texts, block="main"):
    rows = "".join(f"| {number} | {text} |\n" for number, text in enumerate(texts, 1))
    return f"\n| d{len(texts)} | Result |\n|-|-|\n{rows}\n" + (f"^{block}\n" if block else "")


def drawn(table, others, *faces):
    return draw(table, GivenDice(faces), find=finder(others)).rows[0].text


@pytest.mark.parametrize("link", ["Boats#^main", "Boats^main", "sea/Boats.md#^main|a boat"])
def test_a_block_id_belongs_to_its_note(link):
    port = read_tables(grid(f"`dice: [[{link}]]` docks"), "Port")
    assert "links to Boats#main, which is a missing table" in port.warnings[0]
    boats = read_tables("# Small craft\n" + grid("A yawl"), "Boats").tables
    fish = read_tables(grid("A cod"), "Fish").tables
    assert drawn(port.tables[0], [*boats, *port.tables, *fish], 1, 1) == "A yawl docks"


def test_a_link_to_a_block_that_its_own_note_lacks_finds_no_other_note():
    find = finder(read_tables(grid("A cod", block="rare"), "Fish").tables)
    assert "missing" in read_tables(grid("`dice: [[#^rare]]`"), "Port", find=find).warnings[0]


def test_a_pasted_note_warns_when_it_takes_a_link_for_its_own():
    found = read_tables(grid("`dice: [[Port^boats]]`") + "## Craft" + grid("A yawl", block="boats"))
    assert found.tables[0].rows[0].text == "{table Craft}"
    assert "the link to Port#boats is read as Craft" in found.warnings[0]


CREW = """
| Name | Description | Post | Pay |
|-|-|-|-|
| Odo | Tall; deaf | Cook | 1d4 coins |
| Wyn | Shy | | none |

^crew
"""


@pytest.mark.parametrize(
    ("options", "faces", "text"),
    [
        ("Name", [1], "Odo"),
        ("Description", [1], "Tall; deaf"),
        ("noform\\|post", [1], "Cook"),
        ("Post", [2], "nothing"),
        ("Pay", [1, 3], "3 (1d4) coins"),
        ("nodice", [2], "Wyn; Shy; Pay: none"),
    ],
)
def test_a_link_draws_only_the_column_that_it_names(options, faces, text):
    crew = read_tables(CREW, "Ship").tables
    port = read_tables(grid(f"`dice: [[Ship^crew]]\\|{options}`"), "Port", find=finder(crew))
    assert (drawn(port.tables[0], crew, 1, *faces), port.warnings) == (text, ())


@pytest.mark.parametrize(
    ("crew", "column"), [(CREW, "Age"), (CREW.replace("Odo", "O; do"), "Name")]
)
def test_a_column_that_cannot_be_found_warns(crew, column):
    found = read_tables(grid(f"`dice: [[^crew]]\\|{column}`") + crew, "Ship")
    assert any(f"asks for the column {column}" in warning for warning in found.warnings)
    assert "Post: Cook" in drawn(found.tables[0], found.tables, 1, 1, 1)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("# Reef Perils\n### Source: Log book", "Reef Perils"),
        ("# Reef Perils\n## Table", "Reef Perils"),
        ("# Reef Perils\n## d2", "Reef Perils"),
        ("# Reef Perils\n### Voyage", "Reef Perils"),
        ("# Reef Perils\n## Sharks", "Sharks"),
        ("# Perils: Reef", "Perils: Reef"),
        ("## Results", "Reef"),
        ("", "Reef"),
    ],
)
def test_a_lone_table_takes_the_name_that_tells_it_from_others(above, name):
    (table,) = read_tables(above + "\n" + grid("a", "b"), "Reef").tables
    assert table.name == name


def test_tables_under_one_heading_keep_their_own():
    note = "# Reef\n## Perils: Day" + grid("a", block="") + "## Perils: Night" + grid("b")
    assert [table.name for table in read_tables(note).tables] == ["Perils: Day", "Perils: Night"]


def test_a_campaign_keeps_links_between_notes_and_their_columns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Port.md").write_text(grid("Ask the `dice: [[Ship^crew]]\\|Post`"))
    (tmp_path / "Ship.md").write_text("# Hands\n" + CREW)
    for line in ("new sea --game hits", "table import Port.md", "table import Ship.md"):
        run(line)
    assert run("--json draw Port --faces 1,1").answer["rows"] == ["Ask the Cook"]
    assert "{table Hands, column Post}" in run("table export --name Port").out

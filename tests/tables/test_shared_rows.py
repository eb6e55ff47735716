"""Several tables under one header, in each format that has columns."""

# ruff: noqa: E501 (a grid is written on one line)
import io

import openpyxl
import pytest

from rollkeeper.tables import read_tables


def markdown(text):
    header, *body = (f"| {line.replace(',', ' | ')} |" for line in text.split("\n"))
    return "\n".join(["# Wilds", "", header, "|---|---|", *body])


def xlsx(text):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in text.split("\n"):
        book.active.append(
            [int(x) if x.isdecimal() and x[0] != "0" else x for x in line.split(",")]
        )
    book.save(out)
    return out.getvalue()


@pytest.fixture(
    params=[
        str,
        lambda text: text.replace(",", ";"),
        lambda text: "Wilds\n\n" + text.replace(",", "\t"),
        markdown,
        xlsx,
    ],
    ids=["commas", "semicolons", "titled", "markdown", "xlsx"],
)
def read(request):
    return lambda text: read_tables(request.param(text.replace(" / ", "\n")))


def shown(found):
    return " / ".join(
        f"{table.name} {table.die}: " + ", ".join(f"{row.label} {row.text}" for row in table.rows)
        for table in found.tables
    )


TERRAIN = "Beach 1d100: 1-40 Crabs, 41-100 Pirates / Jungle 1d100: 1-70 Apes, 71-100 Pirates"
REGIONS = "Moor 1d100: 1-60 Wolves, 61-100 Bees / Forest 1d100: 1-70 Boars, 71-100 Trolls"


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Creature,Beach,Jungle / Crabs,01-40,— / Apes,—,01-70 / Pirates,41-00,71-00", TERRAIN),
        ("Result,Beach,Jungle / Crabs,1-40,- / Apes,,1-70 / Pirates,41-100,71-100", TERRAIN),
        (",Beach,Jungle / Crabs,1-40,n/a / Apes,x,1-70 / Pirates,41-100,71-100", TERRAIN),
        ("Beach,Jungle,Foe / 01-40,-,Crabs / -,01-70,Apes / 41-00,71-00,Pirates", TERRAIN),
        ("Beach,Jungle,Foe / 01-40,,Crabs / ,01-70,Apes / 41-00,71-00,Pirates", TERRAIN),
        ("Foe,Beach,Jungle / Crabs,40%,0% / Apes,,70% / Pirates,60%,30%", TERRAIN),
        (
            "Day (d6),Foe,Night (2d4) / 1-3,Elk,- / -,Owl,2-5 / 4-6,Fox,6-8",
            "Day 1d6: 1-3 Elk, 4-6 Fox / Night 2d4: 2-5 Owl, 6-8 Fox",
        ),
        (
            "Hill,Fen,Sea,Foe / 1-2,1,-,Elk / -,2-4,-,Eel / 3-4,-,1-4,Gull",
            "Hill 1d4: 1-2 Elk, 3-4 Gull / Fen 1d4: 1 Elk, 2-4 Eel / Sea 1d4: 1-4 Gull",
        ),
        (
            "Foe,HD,Number,Hill,Fen / Elk,1,1-4,1-3,5-6 / Eel,2,2-8,4-6,1-4",
            "Hill 1d6: 1-3 Elk; HD: 1; Number: 1-4, 4-6 Eel; HD: 2; Number: 2-8 / "
            "Fen 1d6: 5-6 Elk; HD: 1; Number: 1-4, 1-4 Eel; HD: 2; Number: 2-8",
        ),
        (
            "Foe,1,2 / Rat,1-4,1 / Orc,5-6,2-6",
            "1 1d6: 1-4 Rat, 5-6 Orc / 2 1d6: 1 Rat, 2-6 Orc",
        ),
        (
            "d4,d6,Result / 1-2,1,Rat / 3-4,2-6,Orc",
            "d4 1d4: 1-2 Rat, 3-4 Orc / d6 1d6: 1 Rat, 2-6 Orc",
        ),
    ],
)
def test_each_column_of_odds_is_a_table(read, text, tables):
    assert shown(read(text)) == tables


@pytest.mark.parametrize(
    "text",
    [
        "Region,Chance,Encounter / Moor,60,Wolves / Moor,40,Bees / Forest,70,Boars / Forest,30,Trolls",
        "Land,%,Foe / Moor,60%,Wolves / Forest,70%,Boars / moor,40%,Bees / Forest,30%,Trolls",
        "Foe,Weight,Land / Wolves,60,Moor / Bees,40,Moor / Boars,70,Forest / Trolls,30,Forest",
        "Land,Chance,Foe / Moor,60,Wolves / ,40,Bees / Forest,70,Boars / ,30,Trolls",
        "Land,Chance,Foe / Moor,, / ,60,Wolves / ,40,Bees / Forest,, / ,70,Boars / ,30,Trolls",
        "Land,d100,Foe / Moor,1-60,Wolves / ,61-00,Bees / Forest,1-70,Boars / ,71-00,Trolls",
        "Land,d100,Foe / Moor,, / ,1-60,Wolves / ,61-00,Bees / Forest,, / ,1-70,Boars / ,71-00,Trolls",
        "Region,d100,Encounter / Moor,1-60,Wolves / Moor,61-00,Bees / Forest,1-70,Boars / Forest,71-00,Trolls",
        "Roll,Foe,Land / 1-60,Wolves,Moor / 61-00,Bees,Moor / 1-70,Boars,Forest / 71-00,Trolls,Forest",
        "Land,Chance,Foe / ,(%), / Moor,60,Wolves / Ｍoor.,40,Bees / Forest,70,Boars / Forest,30,Trolls",
        "Land,Chance,Foe / Moor,60,Wolves / ,40,Bees / Forest,70,Boars / ,30,Trolls / Total,200,",
        "Land,Min,Max,Foe / Moor,1,60,Wolves / ,61,100,Bees / Forest,1,70,Boars / ,71,100,Trolls",
    ],
)
def test_each_group_whose_odds_start_again_is_a_table(read, text):
    assert shown(read(text)) == REGIONS


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        (
            "Region,Weight,Foe / Moor,3,Elk / Moor,1,Owl / Fen,2,Eel / Sea,1,Cod / Sea,1,Ray",
            "Moor 1d4: 1-3 Elk, 4 Owl / Fen 1d2: 1-2 Eel / Sea 1d2: 1 Cod, 2 Ray",
        ),
        (
            "Level,d2,Foe / 1,1,Elk / 1,2,Owl / 2,1,Eel / 2,2,Cod",
            "Level 1 1d2: 1 Elk, 2 Owl / Level 2 1d2: 1 Eel, 2 Cod",
        ),
        (
            "Land,Time,d2,Foe / Moor,Day,1,Elk / ,,2,Fox / ,Night,1-2,Owl / Fen,Day,1-2,Eel",
            "Moor, Day 1d2: 1 Elk, 2 Fox / Moor, Night 1d2: 1-2 Owl / Fen, Day 1d2: 1-2 Eel",
        ),
        (
            "Land,Foe,Day,Night / Moor,Elk,1-3,1 / Moor,Owl,4,2-4 / Fen,Eel,1,1-2 / Fen,Cod,2-4,3-4",
            "Day, Moor 1d4: 1-3 Elk, 4 Owl / Day, Fen 1d4: 1 Eel, 2-4 Cod / "
            "Night, Moor 1d4: 1 Elk, 2-4 Owl / Night, Fen 1d4: 1-2 Eel, 3-4 Cod",
        ),
    ],
)
def test_groups_may_be_weighted_numbered_or_nested(read, text, tables):
    assert shown(read(text)) == tables


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("d4,Foe,Level,Cost / 1,Elk,1,1 / 2,Owl,2,2 / 3-4,Eel,3,3", ""),
        ("d6,Foe,Number / 1-3,Elk,1-4 / 4-6,Owl,2-8", ""),
        ("d4,Kind,Foe / 1,Beast,Elk / 2,Bird,Owl / 3,Beast,Fox / 4,Bird,Jay", ""),
        ("Region,Chance,Foe / Moor,30,Elk / Moor,20,Owl / Fen,25,Eel / Fen,25,Cod", ""),
        ("Rarity,Weight,Item / Common,5,Rope / Common,4,Lamp / Rare,1,Gem", "head it Table"),
        ("Chance,Foe / 60,Elk / 40,Owl / 70,Eel / 30,Cod", "add up to 200"),
        ("Foe,Weight,Season / Elk,3,Summer / Owl,1,Summer / Eel,2,Winter", '"Season" groups'),
        ("Foe,Hill,Fen / Elk,1,3 / Owl,2,1 / Eel,3,2", '"Fen" is kept as text'),
        ("d6,Foe,Night / 1-3,Elk,1-2 / 4-6,Owl,3-6", '"Night" is kept as text'),
        ("Foe,Day min,Day max,Dusk min,Dusk max / Elk,1,3,1,2 / Owl,4,6,3,6", "in 1-30"),
    ],
)
def test_other_columns_stay_in_one_table_and_a_doubt_is_told(read, text, warning):
    found = read(text)
    assert len(found.tables) == 1
    assert warning in " ".join(found.warnings) if warning else not found.warnings


def test_a_row_in_no_table_and_a_gap_are_told(read):
    warnings = " ".join(read("Foe,Hill,Fen / Elk,1-3,1 / Roc,-,- / Eel,4-6,3-6").warnings)
    assert "in none of the tables" in warnings
    assert "Fen: there is a gap at 2" in warnings


def test_the_die_of_a_heading_is_that_of_every_part():
    note = markdown("Foe,Hill,Fen\nElk,1-3,1\nEel,4+,2+").replace("Wilds", "Wilds (d12)")
    assert [table.die for table in read_tables(note).tables] == ["1d12", "1d12"]


def test_the_dice_may_have_a_line_under_the_names():
    data = "Creature,Beach,Jungle\n,d100,d100\nCrabs,01-40,—\nApes,—,01-70\nPirates,41-00,71-00"
    assert shown(read_tables(data)) == TERRAIN


def test_such_grids_may_stand_under_each_other():
    grid = "Foe,Hill,Fen\nElk,1-3,1\nEel,4-6,2-6\n"
    found = read_tables(f"Day\n{grid}\nNight\n{grid}")
    assert [table.name for table in found.tables] == ["Hill", "Fen", "Hill 2", "Fen 2"]


def test_plain_numbers_that_add_up_to_100_are_not_parted_silently(read):
    assert "Cost, Bulk" in read("Item,Cost,Bulk / Rope,40,75 / Tent,60,25").warnings[0]
    assert not read("Foe,Day %,Night % / Deer,40,75 / Owl,60,25").warnings
    assert len(read("Roll,Item,Cost,Bulk / 1,Rope,40,75 / 2,Tent,60,25").tables) == 1


def test_a_row_of_totals_is_in_none_of_the_tables(read):
    rows = "Foe,Beach,Jungle / Crabs,40%,0% / Apes,,70% / Pirates,60%,30% / Grand total,100%,100%"
    assert shown(read(rows)) == TERRAIN

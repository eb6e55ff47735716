"""Reading tables from delimited text and workbooks, and the limits on a file."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.tables import read_tables

ROWS = [(1, 2, "Café smoke"), (3, 5, "Rain, then hail"), (6, 6, "Fog")]
CLEAN = 'd6,Result\n1-2,Café smoke\n3-5,"Rain, then hail"\n6,Fog\n'
BODY = "1-2;Café smoke\n3-5;Rain, then hail\n6;Fog\n"


def rows(data, table=0):
    return [(row.low, row.high, row.text) for row in read_tables(data).tables[table].rows]


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        BODY,
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace('"', ""),
        CLEAN.replace("6,Fog", "d6,Result\n6,Fog"),
        BODY.replace(";", "\t"),
        BODY.replace(";", " | "),
        BODY.replace(";", "  ;  "),
        "sep=;\n" + BODY,
        f"```csv\n{CLEAN}```",
        CLEAN.replace("1-2", "１－２").replace("Fog", "\x1b[32mFog\x1b[0m"),
        "Result;Weight\nCafé smoke;2\nRain, then hail;3\nFog;1\nTotal;6",
        "Wurf;Ergebnis\n" + BODY,
        "Weather, coastal\n\nRoll;Result\n" + BODY,
        "Weather;;\n" + BODY,
        "Made by;Me\n\nRoll;Result\n" + BODY,
        "".join(f";{line}\n" for line in BODY.splitlines()),
        "Result;Roll\nCafé smoke;1-2\nRain, then hail;3-5\nFog;6",
        "#;Roll;Result\n1;1-2;Café smoke\n2;3-5;Rain, then hail\n3;6;Fog",
        "Low;High;Text\n1;2;Café smoke\n3;5;Rain, then hail\n6;6;Fog",
        "1;2;Café smoke\n3;5;Rain, then hail\n6;6;Fog",
        "Result;Weight\nCafé smoke;2\nRain, then hail;3\nFog;1",
        "Weight;Sky\n2;Café smoke\n3;Rain, then hail\n1;Fog",
        "Café smoke;2\nRain, then hail;3\nFog;1",
        'd6,Result\n1-2,Café smoke\n3-5,"Rain,\nthen hail"\n6,Fog',
        'd6,Result\n1-2,Café smoke\n3-5,"Rain,"\n,then hail\n6,Fog',
        "d6;Result;d6;Result\n1-2;Café smoke;6;Fog\n3-5;Rain, then hail;;",
    ],
)
def test_a_file_saved_another_way_gives_the_same_rows(data):
    (table,) = read_tables(data).tables
    assert (table.die, rows(data)) == ("1d6", ROWS)


def test_a_clean_file_has_no_warnings_and_takes_the_given_name():
    found = read_tables(CLEAN, "weather")
    assert (found.tables[0].name, found.warnings, found.format) == ("weather", (), "csv")


def test_a_title_names_the_table_unless_it_is_renamed():
    data = "Sky (1d6)\n" + BODY
    assert read_tables(data, "file").tables[0].name == "Sky"
    assert read_tables(data, "file", rename="Mine").tables[0].name == "Mine"


@pytest.mark.parametrize("header", ["", "d2,Result\n", "Wurf,Ergebnis\n"])
def test_tables_under_each_other_are_kept_apart(header):
    tables = read_tables(f"Day\n{header}1,a\n2,b\n\nNight\n{header}1,c\n2,d\n").tables
    assert [(t.name, [r.text for r in t.rows]) for t in tables] == [
        ("Day", ["a", "b"]),
        ("Night", ["c", "d"]),
    ]


def test_further_columns_are_named_by_their_headings():
    data = "d2,Item,Cost,Weight\n1,Rope,5,10\n2,Lamp,,1\n"
    assert rows(data) == [(1, 1, "Rope; Cost: 5; Weight: 10"), (2, 2, "Lamp; Weight: 1")]


def test_results_that_are_numbers_stay_results():
    assert rows("1-14,0\n15-19,1\n20+,2\n") == [(1, 14, "0"), (15, 19, "1"), (20, None, "2")]


def test_a_weighted_row_may_begin_with_a_number():
    assert rows("Item,Weight\n10 coins,3\n5 gems,1") == [(1, 3, "10 coins"), (4, 4, "5 gems")]
    assert rows("Foes,Weight\n1,2\n2 and a dog,1") == [(1, 2, "1"), (3, 3, "2 and a dog")]


def test_an_empty_high_cell_is_open_only_at_the_top():
    assert rows("Min,Max,Result\n1,3,a\n4,,b") == [(1, 3, "a"), (4, None, "b")]
    assert rows("Min,Max,Result\n1,,a\n2,4,b") == [(1, 1, "a"), (2, 4, "b")]


def test_fractional_weights_keep_their_proportions():
    assert rows("Item;Chance\na;12,5%\nb;87,5%") == [(1, 25, "a"), (26, 200, "b")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CLEAN + "Total,3\n", 'Line 5 is left out, because it has no range: "Total 3"'),
        ("Item,Weight\na,2\nb,lots\n", 'Line 3 has the weight "lots"'),
        ("Item,Weight\na,2\nb,0\n", "Line 3 is left out, because its weight is 0"),
        ("d2,Result\n1,a\n2,\n", "row 2 has no text"),
    ],
)
def test_a_doubtful_line_is_named_in_a_warning(data, words):
    assert any(words in warning for warning in read_tables(data).warnings)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CLEAN.replace("3-5", "3-S"), 'Line 3 has "3-S" for a range'),
        (CLEAN.replace('hail"', "hail"), "Line 3 opens a quote"),
        ("Low,High,Result\n#REF!,2,a\n3,4,b", "Line 2 has"),
        ("", "No table"),
        ("d6,Result\n", "No table"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\0", "save it as xlsx"),
        (b"PK\x03\x04junk", "damaged"),
        (b"\x01\0\0\0\xff\0", "not text"),
        ("<html><table>", "HTML"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, words):
    with pytest.raises(UnreadableError, match=words):
        read_tables(data)


def test_each_sheet_is_a_table_and_dates_are_ranges_again():
    sky = [["d6", "Result"], [datetime.datetime(2025, 1, 2), "Café smoke"], []]
    sky += [[datetime.date(2025, 5, 3), "Rain, then hail"], [6.0, "Fog"]]
    data = workbook(Sky=sky, Empty=[], Loot=[[None, "Gem", 1], [None, "Coin", 3]])
    assert [table.name for table in read_tables(data).tables] == ["Sky", "Loot"]
    assert rows(data) == ROWS
    assert rows(data, 1) == [(1, 1, "Gem"), (2, 4, "Coin")]


def test_a_formula_with_no_saved_value_is_kept_and_named():
    data = workbook(S=[["d2", "Result"], [1, "a"], [2, "=B2"]])
    assert rows(data)[1] == (2, 2, "=B2")
    assert "Row 3 of sheet S has a formula" in read_tables(data).warnings[0]


def test_a_workbook_that_unpacks_too_far_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(LimitError, match="50 MB"):
        read_tables(out.getvalue())


@pytest.mark.parametrize(
    ("piece", "times", "words"),
    [
        ("é", 3 * 2**20, "5 MB"),
        ("1,a\n", 53_000, "50,000 rows"),
        ("- a\n", 53_000, "50,000 rows"),
        ("1 a\n", 56_000, "50,000 rows"),
        ("a\f", 300_000, "250,000 lines"),
        ("a\n", 50_010, "50,000 rows"),
        ("!import-table-item --T --a\n", 50_001, "50,000 rows"),
        ("d2,Result\n1,a\n2,b\n", 1_001, "1,000 tables"),
        ("1,a\n2," + "b" * 10_001 + "\n", 1, "Line 2.*10,000 characters"),
        ("1,a\n2-9999999,b\n", 1, "1,000,000 sides"),
    ],
    ids=range(10),
)
def test_a_file_past_a_limit_is_refused_by_its_name(piece, times, words):
    with pytest.raises(LimitError, match=words):
        read_tables(piece * times)

"""Writing tables to files that read back the same."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rollkeeper.errors import RollkeeperError, UnknownError
from rollkeeper.tables import Row, Table, read_tables, write_tables
from rollkeeper.tables.model import fold, tidy
from rollkeeper.tables.writing import FORMATS

PIECES = [
    *"=+-@'\"|\\,;\t\n #*_`<>&[]{}^~$%:.()!é17",
    *["<b>", "</p>", "&amp;", "[[1d4]]", "[a](b)", "{table X}", "{damage 2}", "@UUID[a]{b}", "d6"],
    *["dice: 1d6", "`dice: 2`", "1-3", "Result", "Weight", "Table: ", "---", "!import-table --"],
]
words = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).map("".join)
numbers = st.integers(-3, 12) | st.integers(-2000, 2000)
spans = (
    st.tuples(numbers, numbers).map(sorted)
    | numbers.map(lambda n: (n, n))
    | st.tuples(st.none(), numbers)
    | st.tuples(numbers, st.none())
)
tables = st.builds(
    Table,
    words.filter(lambda name: 0 < len(tidy(name)) <= 80),
    st.sampled_from(
        ["1d20", "2d6+1", "d66", "1d6*10+1d6", "4d6kh3", "1d6ro1", "1d6r1", "-1d4", "4dF"]
    ),
    st.lists(st.builds(lambda span, text: Row(*span, text), spans, words), min_size=1, max_size=4),
    st.booleans(),
    rolls_again=st.booleans(),
)


@settings(max_examples=80)
@given(st.lists(tables, min_size=1, max_size=3, unique_by=lambda table: fold(table.name)))
def test_written_tables_read_back_the_same(written):
    for form in FORMATS:
        assert list(read_tables(write_tables(written, form)).tables) == written, form


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("die", "numbers"), [("d66", [11, 66]), ("1d10", range(10)), ("1d10", [*range(1, 10), 0])]
)
def test_dice_read_by_their_digits_survive(form, die, numbers):
    table = Table("T", die, tuple(Row(n, n, "x") for n in numbers))
    assert read_tables(write_tables([table], form)).tables == (table,)


def test_no_cell_of_a_csv_file_is_a_formula_or_a_date():
    texts = ["=1+1", "+2", "-3", "@SUM(A1)", "\t=4", "'=5"]
    table = Table("=name", "-1d6", (Row(1, 3, "a"), *(Row(-2, -1, text) for text in texts)))
    lines = list(csv.reader(io.StringIO(write_tables([table], "csv").decode("utf-8-sig"))))
    assert not [cell for line in lines for cell in line if cell.startswith(tuple("=+-@"))]
    assert lines[2] == ["1 to 3", "a"]


def test_markup_in_a_row_shows_as_text():
    text = "<img src=x onerror=f()> *a* [b](c) `d` | ![e](f)"
    table = Table("<i>T</i>", "1d1", (Row(1, 1, text),))
    shown = text.replace("<", "&lt;").replace(">", "&gt;")
    page = MarkdownIt().enable("table").render(write_tables([table], "markdown").decode())
    assert f"<td>{shown}</td>" in page
    assert "<i>" not in page
    assert json.loads(write_tables([table], "foundry"))["results"][0]["description"] == shown


def test_an_unknown_format_is_refused():
    with pytest.raises(UnknownError, match="csv, markdown or foundry"):
        write_tables([], "pdf")


SCRAPS = [*PIECES, "\n", "\n", "\n1 ", "\n2,", "\n|-|-|\n", "\n- ", "\n# ", "\f", "96+", "Low,High"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_text_gives_tables_with_rows_or_a_refusal(data):
    try:
        found = read_tables(data)
    except RollkeeperError as error:
        assert str(error).endswith(".")
    else:
        assert found.tables
        assert all(table.rows for table in found.tables)

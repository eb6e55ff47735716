"""A spreadsheet, CSV or Markdown file as plain cells, for tables that are not rolled on."""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

from rollkeeper.tables import limits
from rollkeeper.tables.formats import delimited, markdown, workbook
from rollkeeper.tables.formats.inline import escaped
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.model import fold
from rollkeeper.tables.reading import file_bytes, file_text
from rollkeeper.tables.report import Report

_HEAD = 20_000


class NamedGrid(NamedTuple):
    title: str
    """Its heading or its sheet's name, if it has one."""
    lines: list[SourceLine]


def _header_width(text: str, separator: str) -> int:
    """A header has a column of names, and the right separator parts it into the most cells."""
    lines = delimited.sample(text[:_HEAD], separator)
    return max((len(line.cells) for line in lines if "name" in map(fold, line.cells)), default=0)


def read_grids(data: bytes | str) -> list[NamedGrid]:
    raw = file_bytes(data)
    if workbook.fits(raw):
        return [NamedGrid(*sheet) for sheet in workbook.sheets(raw, Report())]
    text = file_text(raw, Report())
    limits.check_size(text.count("\n"), limits.MAX_LINES, "lines")
    if markdown.has_table(text):
        return [NamedGrid(("", *path)[-1], lines) for path, lines in markdown.pipe_tables(text)]
    separator = max(",;\t|", key=lambda each: _header_width(text, each))
    return [NamedGrid("", delimited.grid_lines(text, separator))]


def write_grid(rows: Sequence[Sequence[str]], form: str) -> str:
    """The first row is the header. `form` is csv or markdown."""
    if form == "markdown":
        header, *body = (f"| {' | '.join(map(escaped, row))} |\n" for row in rows)
        return "".join([header, "|" + " --- |" * len(rows[0]) + "\n", *body])
    out = io.StringIO()
    csv.writer(out).writerows(map(delimited.guarded_cell, row) for row in rows)
    return delimited.BYTE_ORDER_MARK + out.getvalue()

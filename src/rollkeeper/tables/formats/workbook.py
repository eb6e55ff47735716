"""An xlsx workbook. Each sheet is a grid."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date
from itertools import repeat
from typing import Any

from rollkeeper.errors import LimitError, RollkeeperError, UnreadableError
from rollkeeper.tables import limits
from rollkeeper.tables.drafts import TableDraft
from rollkeeper.tables.formats import grid
from rollkeeper.tables.formats.delimited import check_grid, plain_cell
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.model import tidy
from rollkeeper.tables.report import Report

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?[0-9]*", re.IGNORECASE)
_UNWORKED = re.compile(rb"</f>(?:<v ?/>|<v></v>|</c>)")
# How a workbook keeps a character that XML cannot, such as a line's end.
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_MOST_BLANKS = 10 * limits.MAX_CELLS


def fits(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


def sheets(raw: bytes, report: Report) -> list[tuple[str, list[SourceLine]]]:
    """Each with its title, unless that is only the program's own."""
    # It warns of styles and extensions that it skips. catch_warnings is not safe in a server.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        found = list(_sheets(raw, _inspect(raw), report))
    except RollkeeperError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise.
        raise UnreadableError(
            "The workbook is damaged or cut off: open it and save it again, as xlsx or CSV."
        ) from error
    return [("" if _UNNAMED.fullmatch(title) else title, lines) for title, lines in found]


def read(raw: bytes, report: Report) -> list[TableDraft]:
    drafts = []
    for title, lines in sheets(raw, report):
        for draft in grid.read(lines, report):
            draft.name = draft.name or title
            drafts.append(draft)
    return drafts


def _inspect(raw: bytes) -> bool:
    """Refuse what is too large before any XML is parsed. True if a formula has no saved value."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.MAX_UNPACKED:
            raise LimitError("A workbook may unpack to 50 MB: split it, or save it as CSV.")
        if not any(part.filename.startswith("xl/") for part in parts):
            raise UnreadableError(
                "The file is an archive or document, and no xlsx workbook: "
                "save it as xlsx or CSV, or paste the table's text."
            )
        rows = cells = 0
        unworked = False
        for part in parts:
            with archive.open(part) as stream:
                # With a size, so that a part that lies about its own is not unpacked whole.
                xml = stream.read(part.file_size)
            if b"<!ENTITY" in xml:
                raise UnreadableError("The workbook defines XML entities: save it as CSV.")
            if part.filename.startswith("xl/worksheets/"):
                rows += sum(b"</v>" in row or b"</is>" in row for row in xml.split(b"</row>"))
                cells += xml.count(b"<c ") + xml.count(b"<c>")
                unworked = unworked or bool(_UNWORKED.search(xml))
            check_grid(rows, max(cells, xml.count(b"<si>")))
    return unworked


def _cell(value: object, shown_as: str | None) -> str:
    """The value as its number format shows it, where that changes its meaning."""
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in _LITERAL.sub("", shown_as or ""):
            return f"{100 * value:.12g}%"
        if value == 0 and shown_as in ("00", "000"):
            return shown_as
        return f"{value:.12g}" if isinstance(value, float) else str(value)
    return plain_cell(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value)))


def _open(raw: bytes, *, values: bool) -> list[Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=values, keep_links=False)
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        # Some programs state a wrong size, which would hide rows.
        sheet.reset_dimensions()
    return sheets


def _sheets(raw: bytes, unworked: bool, report: Report) -> Iterator[tuple[str, list[SourceLine]]]:
    sheets = _open(raw, values=True)
    formulas = _open(raw, values=False) if unworked else None
    rows = cells = blanks = size = 0
    for index, sheet in enumerate(sheets):
        title, lines, last = tidy(sheet.title), [], 0
        written = formulas[index].values if formulas else repeat(())
        for number, (found, typed) in enumerate(zip(sheet.rows, written, strict=False), 1):
            blanks += len(found) + 1
            limits.check_size(blanks, _MOST_BLANKS, "cells, counting empty ones")
            where = f"Row {number} of sheet {title}"
            row = [_cell(cell.value, cell.number_format) for cell in found]
            if unsaved := [at for at, text in enumerate(typed) if text and found[at].value is None]:
                report.warn("formulas", f"{where} has a formula with no saved value, kept as text.")
                for at in unsaved:
                    row[at] = _cell(typed[at], None)
            while row and not row[-1]:
                row.pop()
            if row:
                lines.append(SourceLine(where, row, number > last + 1))
                rows, cells, last = rows + 1, cells + len(row), number
                size += sum(map(len, row))
                check_grid(rows, cells)
                limits.check_size(size, limits.MAX_UNPACKED, "characters")
        yield title, lines

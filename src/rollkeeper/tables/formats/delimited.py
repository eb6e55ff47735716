"""CSV, and its kin with semicolons, tabs or pipes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rollkeeper.errors import LimitError, RollkeeperError, UnreadableError
from rollkeeper.spreadsheet import BYTE_ORDER_MARK, as_csv, unguarded
from rollkeeper.tables import limits
from rollkeeper.tables.drafts import TableDraft, weight_of
from rollkeeper.tables.formats import grid
from rollkeeper.tables.formats.columns import is_range
from rollkeeper.tables.formats.row_starts import begins_with_range
from rollkeeper.tables.formats.sections import SourceLine, is_header
from rollkeeper.tables.formats.titles import die_of_heading, result_heading, role_of
from rollkeeper.tables.model import Row, Table, tidy
from rollkeeper.tables.report import Report

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\n"])"?[^\S\n]*\n', re.IGNORECASE)
_FORCED_TEXT = re.compile(r"""="([^"]*)"|'([0-9][-0-9 +]*)""")
_QUOTED_LINE = re.compile(r'^".*"[^\S\n]*$', re.MULTILINE)
_SAMPLE_ROWS, _SAMPLE_SIZE = 200, 200_000


def plain_cell(cell: str) -> str:
    return unguarded(tidy(cell))


def _lines(text: str, separator: str) -> Iterator[SourceLine]:
    reader = csv.reader(io.StringIO(f"{text}\n\n"), delimiter=separator, skipinitialspace=True)
    number, after_blank = 1, False
    try:
        for record in reader:
            if record and record[-1].endswith("\n\n") and reader.line_num > text.count("\n") + 1:
                raise UnreadableError(f"Line {number} opens a quote that never ends: close it.")
            cells = [plain_cell(cell) if cell else "" for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells and (forced := _FORCED_TEXT.fullmatch(cells[0])):
                cells[0] = forced[1] or forced[2] or cells[0]
            if cells:
                yield SourceLine(f"Line {number}", cells, after_blank)
            number, after_blank = reader.line_num + 1, not cells
    except csv.Error:
        raise LimitError(
            f"Line {number} has a cell past the limit of {limits.MAX_TEXT:,} characters: "
            "shorten it, or close its quote."
        ) from None


def sample(text: str, separator: str) -> list[SourceLine]:
    lines: list[SourceLine] = []
    with suppress(RollkeeperError):
        lines.extend(islice(_lines(text, separator), _SAMPLE_ROWS))
    return lines


def _evidence(lines: list[SourceLine], separator: str, pasted_rows: int) -> tuple[int, int] | None:
    """How well a separator explains the file: as its rows with a range, then its rows in all."""
    wide = [line for line in lines if len(line.filled) > 1]
    keyed = [line for line in wide if is_range(line.first)]
    if separator == "\t" and _wraps(lines):
        return None
    headed = any(map(is_header, lines[:10]))
    if keyed and (headed or 2 * len(keyed) > pasted_rows):
        return len(keyed) + headed, len(wide)
    named = any(all(map(role_of, line.filled)) for line in wide[:10])
    if named or (headed and not any(begins_with_range(line.first) for line in wide[:3])):
        return 1, len(wide)
    if not wide or 2 * pasted_rows > len(wide):
        return None
    # The ranges may stand in later columns, whose empty cells make the lines uneven.
    ranged = sum(any(map(is_range, line.cells[1:])) for line in wide)
    if ranged >= max(2, len(lines) / 2) and any(len(line.cells) > 2 for line in wide):
        return 0, len(wide)
    alike = Counter(len(line.cells) for line in wide).most_common(1)[0][1]
    numbered = sum(is_range(x.cells[-1]) or weight_of(x.cells[-1]) is not None for x in wide)
    if alike >= max(2, 0.7 * len(lines)) and (separator in "\t|" or 2 * numbered >= alike):
        return 0, alike
    return None


def _wraps(lines: list[SourceLine]) -> bool:
    """A table copied from a page has tabs too, but its rows run over several lines."""
    keyed = [at for at, line in enumerate(lines) if len(line.cells) > 1 and is_range(line.first)]
    if not keyed or any(len(line.cells) > 2 for line in lines):
        return False
    return any(len(x.cells) == 1 and x.first[0].islower() for x in lines[keyed[0] :])


def separator_of(text: str) -> str | None:
    """None if the text is not in columns."""
    if declared := _DECLARED.match(text):
        return declared[1] if declared[1] in _SEPARATORS else None
    text = text[:_SAMPLE_SIZE]
    lines = list(islice(filter(str.strip, text.split("\n")), _SAMPLE_ROWS))
    pasted_rows = sum(begins_with_range(tidy(line[:200])) for line in lines)
    found = {
        separator: evidence
        for separator in _SEPARATORS
        if separator in text
        and (evidence := _evidence(sample(text, separator), separator, pasted_rows))
    }
    if found:
        return max(found, key=found.__getitem__)
    # One column has no separator to find, but a spreadsheet quotes its cells all the same.
    quoted = [line for line in lines if "," in line]
    return "," if quoted and not pasted_rows and all(map(_QUOTED_LINE.match, quoted)) else None


def grid_lines(text: str, separator: str) -> list[SourceLine]:
    if declared := _DECLARED.match(text):
        text = "\n" + text[declared.end() :]
    lines, count = [], 0
    for line in _lines(text, separator):
        lines.append(line)
        count += len(line.cells)
        limits.check_size(len(line.cells), limits.MAX_COLUMNS, "columns")
        check_grid(len(lines), count)
    return lines


def read(text: str, separator: str, report: Report) -> list[TableDraft]:
    return grid.read(grid_lines(text, separator), report, ", " if separator == "," else "; ")


def check_grid(lines: int, cells: int) -> None:
    # Each table may have a title and a header besides its rows.
    limits.check_size(lines - 2 * limits.MAX_TABLES, limits.MAX_ROWS, "rows")
    limits.check_size(cells, limits.MAX_CELLS, "cells")


def _range_cell(row: Row) -> str:
    """In words, because a spreadsheet would take 1-3 for a date."""
    if row.low is None or row.high is None or row.low == row.high:
        return row.label
    return f"{row.low} to {row.high}"


def write(tables: list[Table]) -> str:
    rows: list[Sequence[str]] = []
    for table in tables:
        die = table.die if die_of_heading(table.die) else f"dice: {table.die}"
        rows += [(), [f"Table: {table.name}"], [die, result_heading(table)]]
        rows += ((_range_cell(row), row.text) for row in table.rows)
    return BYTE_ORDER_MARK + as_csv(rows[1:])

"""A spreadsheet, CSV or Markdown file as plain cells, for tables that are not rolled on."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rollkeeper.spreadsheet import BYTE_ORDER_MARK, as_csv
from rollkeeper.tables import limits
from rollkeeper.tables.formats import delimited, markdown, workbook
from rollkeeper.tables.formats.inline import escaped
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.model import fold
from rollkeeper.tables.reading import encoding_for, file_bytes, file_text
from rollkeeper.tables.report import Report

_HEAD = 20_000
_SAYS_NOTHING = (
    "enemies", "enemy", "monsters", "foes", "opponents", "creatures", "combatants", "npcs", "stats",
)  # fmt: skip
"""Headings that name no fight."""
IsHeader = Callable[[SourceLine], bool]


class NamedGrid(NamedTuple):
    title: str
    """The line above its header, its heading or its sheet's name, if it has one."""
    header: SourceLine
    lines: list[SourceLine]


def _titles(paths: Sequence[tuple[str, ...]]) -> Iterator[str]:
    """The nearest heading that tells each table from those under other headings."""
    parents: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    children: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for path in filter(None, paths):
        parents[fold(path[-1])].add(path[:-1])
        children[path[:-1]].add(path[-1])
    for path in paths:
        last, above = fold(path[-1]) if path else "", path[:-1]
        if not above or not (last in _SAYS_NOTHING or len(parents[last]) > 1):
            yield "".join(path[-1:])
        elif last in _SAYS_NOTHING or len(children[above]) == 1:
            yield above[-1]
        else:
            yield f"{above[-1]}: {path[-1]}"


def _describes(title: SourceLine, line: SourceLine) -> bool:
    """Whether a line is a sentence under a title, and so not the title itself."""
    lone = len(title.filled) == len(line.filled) == 1 and not line.after_blank
    return lone and line.first.endswith((".", "!")) and line.first.count(" ") > 1


def _cut(
    title: str, lines: list[SourceLine], is_header: IsHeader, report: Report
) -> Iterator[NamedGrid]:
    """A grid begins at each header. A lone cell just above that is its title."""
    above: list[SourceLine] = []
    grid = None
    for line in lines:
        limits.check_size(len(line.cells), limits.MAX_COLUMNS, "columns")
        if not is_header(line):
            (grid.lines if grid else above).append(line)
            continue
        before = grid.lines if grid else above
        while len(before) > 1 and _describes(*before[-2:]):
            report.left_out(before[-1].where, before.pop().first, "it is above the header")
        apart = grid is None or not line.after_blank or (before and before[-1].after_blank)
        titled = before and len(before[-1].filled) == 1 and apart
        yield from filter(None, [grid])
        grid = NamedGrid(before.pop().first if titled else grid.title if grid else title, line, [])
    yield from filter(None, [grid])
    for line in above[: None if grid else 1]:
        why = "it is above the header" if grid else "its table has no column of names"
        report.left_out(line.where, ", ".join(line.filled), why)


def read_grids(
    data: bytes | str, is_header: IsHeader, report: Report, encoding: str = ""
) -> list[NamedGrid]:
    raw = file_bytes(data)
    if workbook.fits(raw):
        found = workbook.sheets(raw, report)
    else:
        text = file_text(raw, report, encoding_for(data, encoding))
        limits.check_size(text.count("\n"), limits.MAX_LINES, "lines")
        found = _in_text(text, is_header, report)
    return [grid for title, lines in found for grid in _cut(title, lines, is_header, report)]


def _in_text(text: str, is_header: IsHeader, report: Report) -> list[tuple[str, list[SourceLine]]]:
    if markdown.has_table(text):
        tables = markdown.pipe_tables(text, report)
        titles = _titles([path for path, _ in tables])
        return list(zip(titles, (lines for _, lines in tables), strict=True))

    def width(separator: str) -> tuple[int, int]:
        """The right separator parts the header into the most cells."""
        lines = delimited.sample(text[:_HEAD], separator)
        headers = (len(line.cells) for line in lines if is_header(line))
        return max(headers, default=0), text.count(separator, 0, _HEAD)

    return [("", delimited.grid_lines(text, max(",;\t|", key=width)))]


def write_grid(rows: Sequence[Sequence[str]], form: str) -> str:
    """The first row is the header. `form` is csv or markdown."""
    if form == "markdown":
        header, *body = (f"| {' | '.join(map(escaped, row))} |\n" for row in rows)
        return "".join([header, "|" + " --- |" * len(rows[0]) + "\n", *body])
    return BYTE_ORDER_MARK + as_csv(rows)

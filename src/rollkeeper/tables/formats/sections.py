"""Cutting a grid into its tables, each with its title and header."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rollkeeper.tables.formats.columns import follow_on, holds_ranges, is_range
from rollkeeper.tables.formats.titles import role_of
from rollkeeper.tables.limits import MAX_COLUMNS, MAX_TABLES, check_size
from rollkeeper.tables.ranges import spans_of

_MOST_TITLE_ROWS = 10


class SourceLine(NamedTuple):
    where: str
    cells: list[str]
    after_blank: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")


@dataclass
class Section:
    titles: list[SourceLine] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    body: list[SourceLine] = field(default_factory=list)
    name: str = ""
    """Given only to one of several tables under the same header."""

    def part(self, name: str, header: list[str]) -> "Section":
        return Section(self.titles, header, [], name)

    def squared(self) -> tuple[list[str], list[list[str]]]:
        """The header and the rows, all of one width."""
        lines = [self.header, *(line.cells for line in self.body)]
        width = max(map(len, lines))
        header, *rows = (cells + [""] * (width - len(cells)) for cells in lines)
        return header, rows


def is_header(line: SourceLine) -> bool:
    """Whether a line of two or more cells names columns in words that we know."""
    cells = line.filled
    if len(cells) < 2 or is_range(cells[0]):
        return False
    roles = [role_of(cell) for cell in cells]
    known = roles[0] not in ("", "text") or all(roles) or "weight" in roles
    known = known or (roles[1] == "range" and "text" in roles[2:])
    return known and not is_range(cells[1])


def _start(line: SourceLine) -> float | None:
    spans = spans_of(line.first)
    if not spans:
        return None
    return float("-inf") if spans[0][0] is None else spans[0][0]


def _is_lone(line: SourceLine) -> bool:
    return len(line.filled) == 1 and not is_range(line.first)


def head_of(lines: list[SourceLine]) -> Section:
    """One table's lines, parted into those above its header, the header and the rest."""
    top = lines[: _MOST_TITLE_ROWS + 1]
    data = next((at for at, line in enumerate(top) if any(map(is_range, line.cells))), len(top))
    wide = [at for at, line in enumerate(top[:data]) if len(line.filled) > 1]
    known = [at for at in wide if is_header(top[at])]
    if known or (wide and data < len(top) and is_range(top[data].first)):
        at = (known or wide)[0 if data == len(top) else -1]
        return Section(lines[:at], lines[at].cells, lines[at + 1 :])
    if wide and data == wide[-1] + 1 < len(top) and not (wide[1:] and top[data - 1].cells[0]):
        return Section(lines[: data - 1], lines[data - 1].cells, lines[data:])
    first = next((at for at, line in enumerate(top) if len(line.filled) > 1), None)
    if first is None:
        named = next((at for at, line in enumerate(top[:3]) if role_of(line.first)), None)
        if named is None:
            return Section(body=lines)
        return Section(lines[:named], lines[named].cells, lines[named + 1 :])
    first = min(first, data)
    return Section(lines[:first], [], lines[first:])


def _cut(part: list[SourceLine]) -> list[SourceLine]:
    """Take the next table's title and header off the end of a part."""
    keep = len(part)
    if len(part[-1].filled) > 1:
        keep -= 1
    if keep > 1 and _is_lone(part[keep - 1]):
        keep -= 1
    taken, part[keep:] = part[keep:], []
    return taken


def _begins_table(
    line: SourceLine, part: list[SourceLine], header: list[str], ranged: bool
) -> bool:
    """Whether a header opens another table, and is not the same one again on a new page."""
    if ranged:
        return line.cells != header
    return bool(header) and (line.after_blank or _is_lone(part[-1]))


def _stacked(lines: list[SourceLine]) -> list[list[SourceLine]]:
    """A table begins at a new header, or where the ranges start again after a title."""
    parts: list[list[SourceLine]] = [[]]
    first: float | None = None
    last: float | None = None
    header: list[str] = []
    after_words = False
    top = head_of(lines).header
    for line in lines:
        check_size(len(line.cells), MAX_COLUMNS, "columns")
        start = _start(line)
        if start is not None:
            titled = after_words or (start == first != last and _is_lone(parts[-1][-1]))
            # Under a heading, an empty first cell is a merged one.
            merged = any(top[:1]) and not line.cells[0]
            if first is not None and titled and start <= first and not merged:
                parts.append(_cut(parts[-1]))
                first = None
            first, last = start if first is None else first, start
        elif line.first.startswith("Table: ") and _is_lone(line) and (header or first is not None):
            parts.append([])
            first, header = None, []
        elif is_header(line) or (len(top) > 2 and line.cells == top):
            if _begins_table(line, parts[-1], header, first is not None):
                before = parts[-1]
                parts.append([before.pop()] if len(before) > 1 and _is_lone(before[-1]) else [])
                first = None
            header = line.cells
        is_row = any(map(is_range, line.filled[: 1 if len(line.filled) < 3 else None]))
        after_words = not is_row and _in_margin(line, parts[-1])
        parts[-1].append(line)
        check_size(len(parts), MAX_TABLES, "tables")
    return [part for part in parts if part]


def sections_of(lines: list[SourceLine]) -> list[Section]:
    return [each for part in _stacked(lines) for each in _side_by_side(head_of(part))]


def _in_margin(line: SourceLine, part: list[SourceLine]) -> bool:
    """False for the rest of a row's text, which has nothing in the column of ranges."""
    indent = line.cells.index(line.first)
    return line.after_blank or all(indent <= each.cells.index(each.first) for each in part[-2:])


def _range_columns(section: Section) -> list[int]:
    header, rows = section.header, Section([], section.header, section.body[:100]).squared()[1]
    if not header and rows:
        # With no headings to go by, each further column must take up where the last left off.
        starts = [0]
        for column, cell in enumerate(section.body[0].cells[:-1]):
            if column > starts[-1] + 1 and (spans := spans_of(cell)):
                highs = [high for row in rows for _, high in spans_of(row[starts[-1]]) if high]
                if highs and spans[0][0] == highs[-1] + 1 and follow_on(rows, column, column):
                    starts.append(column)
        return starts
    return [
        column
        for column, cell in enumerate(header[:-1])
        if role_of(cell) == "range"
        and role_of(header[column + 1]) != "range"
        and holds_ranges(rows, column)
    ]


def _side_by_side(section: Section) -> list[Section]:
    """Books print a long table as two, next to each other under the same headings."""
    header, starts = section.header, _range_columns(section)
    if len(starts) < 2:
        return [section]
    parts = []
    for start, stop in zip([0, *starts[1:]], [*starts[1:], None], strict=True):
        cut = (SourceLine(line.where, line.cells[start:stop]) for line in section.body)
        parts.append(Section(section.titles, header[start:stop], [c for c in cut if c.first]))
    whole = parts[:1]
    for part in parts[1:]:
        before = whole[-1].body
        if before and part.body and (_start(part.body[0]) or 0) > (_start(before[-1]) or 0):
            before += part.body
        else:
            whole.append(part)
    return whole


def headed(header: SourceLine, body: list[SourceLine]) -> list[Section]:
    """The sections of a grid whose format says which line is the header."""
    check_size(max(len(line.cells) for line in (header, *body)), MAX_COLUMNS, "columns")
    if not header.first:
        return sections_of(body)
    first, *others = _stacked([header, *body])
    if not all(any(is_range(line.first) for line in part) for part in (first, *others)):
        first, others = [header, *body], []
    has_row = is_range(header.first) and len(header.filled) > 1
    top = Section(body=first) if has_row else Section([], header.cells, first[1:])
    return [each for section in (top, *map(head_of, others)) for each in _side_by_side(section)]

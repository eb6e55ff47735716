"""Rows and columns of cells, from a CSV file, a sheet or a Markdown table."""

import re
from collections import Counter

from rollkeeper.errors import UnreadableError
from rollkeeper.tables.cells import JOINT, cells_of, labels_of
from rollkeeper.tables.drafts import TableDraft, weight_of
from rollkeeper.tables.formats.columns import Columns, columns_of
from rollkeeper.tables.formats.odd_lines import mended
from rollkeeper.tables.formats.sections import Section, SourceLine, headed, sections_of
from rollkeeper.tables.formats.shared_rows import parted
from rollkeeper.tables.formats.titles import (
    NO_REPLACEMENT,
    ROLL_AGAIN,
    TOTAL,
    die_in_prose,
    die_of_heading,
    is_generic,
    name_and_die,
    role_of,
)
from rollkeeper.tables.ranges import Span, date_span, spans_of
from rollkeeper.tables.report import Report, quoted

_FILE_NOTE = re.compile(
    r"\W*(?:exported|created|generated|updated|date|source|author):", re.IGNORECASE
)
_LOW_END = re.compile(r"\b(?:min|low|from)\b", re.IGNORECASE)
_PERCENT = re.compile("%|percent|chance", re.IGNORECASE)
_OPEN = ("", "+", "-", "–", "—", "∞", "none", "null", "n/a")


def read(
    lines: list[SourceLine], report: Report, glue: str = "; ", header: SourceLine | None = None
) -> list[TableDraft]:
    """`glue` puts together the cells of a row whose text held the separator."""
    lines = mended(lines, header, report)
    sections = headed(header, lines) if header else sections_of(lines)
    drafts = [_draft(part, report, glue) for whole in sections for part in parted(whole, report)]
    name_by_headings(drafts)
    return drafts


def name_by_headings(drafts: list[TableDraft]) -> None:
    """Tables that share a grid and have no titles differ only in their headings."""
    if len({draft.heading for draft in drafts}) > 1:
        for draft in drafts:
            draft.name = draft.name or ("" if is_generic(draft.heading) else draft.heading)


def _draft(section: Section, report: Report, glue: str) -> TableDraft:
    draft = _titled(section, report)
    body = [line for line in section.body if line.cells != section.header]
    if not body:
        return draft
    headings, rows = Section([], section.header, body).squared()
    # An empty column of high ends still says that the first holds low ones.
    used = [at for at, cell in enumerate(headings) if role_of(cell) or any(r[at] for r in rows)]
    header = [headings[at] for at in used] if section.header else []
    rows = [[row[at] for at in used] for row in rows]
    columns = columns_of(header, rows)
    if section.header:
        width = sum(at < len(section.header) for at in used)
    else:
        width = Counter(len(line.filled) for line in body).most_common(1)[0][0]
    words = _Words(header, columns, len(used), width, glue)
    if header and words.headings:
        draft.heading = words.headings[0]
        draft.columns = words.headings if all(map(words.comes_apart, rows)) else ()
    if columns.highs is not None and any(_LOW_END.search(x) for x in words.headings):
        sentence = "only one pair of columns is read as ranges. Give each table one, as in 1-30."
        report.warn("columns of ranges", f"{body[0].where}: {sentence}")
    places = [line.where for line in body]
    if columns.ranges is not None:
        draft.die = die_of_heading(header[columns.ranges] if header else "") or draft.die
        _add_ranged(draft, body, rows, columns, words, report)
    elif columns.weights is not None:
        if not header:
            report.warn("guessed weights", f"{places[0]}: the last column is read as weights.")
        weights = (row[columns.weights] for row in rows)
        entries = list(zip(places, map(words.of, rows), weights, strict=True))
        if TOTAL.fullmatch(entries[-1][1]):
            report.left_out(*entries.pop()[:2], "it adds up the weights")
        draft.add_weighted(entries, report)
        heading = header[columns.weights] if header else ""
        total = sum(weight_of(cell) or 0 for *_, cell in entries)
        if total > 101 and _PERCENT.search(heading + rows[0][columns.weights]):
            sentence = f"the chances add up to {float(total):g}, and are read as one table."
            report.warn("chances past 100", f"{places[0]} and those after it: {sentence}")
    else:
        draft.die = die_of_heading(header[0] if header else "") or draft.die
        draft.add_listed(zip(places, map(words.of, rows), strict=True), report)
    return draft


def _titled(section: Section, report: Report) -> TableDraft:
    header = " ".join(section.header).lower()
    draft = TableDraft(replacement=NO_REPLACEMENT not in header, rolls_again=ROLL_AGAIN in header)
    for line in section.titles:
        text = " ".join(line.filled)
        name, die = name_and_die(text)
        draft.die = draft.die or die or die_in_prose(text)
        if draft.name or _FILE_NOTE.match(text):
            report.left_out(line.where, text, "it is above the table")
        else:
            draft.name = name
    draft.name, draft.is_part = section.name or draft.name, bool(section.name)
    return draft


class _Words:
    """Makes one text of a row's result columns, and names the later ones by their headings."""

    def __init__(
        self, header: list[str], columns: Columns, size: int, width: int, glue: str
    ) -> None:
        keys = {columns.ranges, columns.highs, columns.weights}
        if header and role_of(header[0]) == "number" and columns != Columns():
            keys.add(0)
        self._places = [at for at in range(size) if at not in keys]
        # The result leads, so that a cost or a note to its left keeps its heading.
        self._places.sort(key=lambda at: not (header and header[at].lower() == "result"))
        self.headings = tuple(header[at] if header else "" for at in self._places)
        self._labels = labels_of(self.headings)
        self._joints = [glue if at >= width or not header else JOINT for at in self._places]

    def of(self, row: list[str]) -> str:
        text = ""
        for at, joint, label in zip(self._places, self._joints, self._labels, strict=True):
            if row[at]:
                text += f"{joint if text else ''}{label}{row[at]}"
        return text

    def comes_apart(self, row: list[str]) -> bool:
        """Whether the row's text still tells which cell held what."""
        cells = [row[at] for at in self._places]
        return len(cells) < 2 or cells_of(self.of(row), self._labels) == cells


def _spans(
    row: list[str], columns: Columns, expected: int, where: str, report: Report
) -> list[Span]:
    cell = row[columns.ranges or 0]
    if columns.highs is not None:
        top = row[columns.highs]
        lows, highs = spans_of(cell), spans_of(top)
        if (not lows and cell.lower() not in _OPEN) or (not highs and top.lower() not in _OPEN):
            return []
        low = lows[0][0] if lows else None
        low = 0 if cell == "00" and highs and highs[0][1] != 100 else low
        return [(low, highs[-1][1] if highs else None)] if lows or highs else []
    if spans := spans_of(cell):
        return spans
    if not (span := date_span(cell, expected)):
        return []
    report.warn(
        "ranges saved as dates",
        f"{where} has the date {quoted(cell)} for a range, which is read as {span[0]}-{span[1]}.",
    )
    return [span]


def _add_ranged(
    draft: TableDraft,
    body: list[SourceLine],
    rows: list[list[str]],
    columns: Columns,
    words: _Words,
    report: Report,
) -> None:
    found: list[tuple[str, list[Span], list[str]]] = []
    expected = 1
    for line, row in zip(body, rows, strict=True):
        key = " ".join(row[at] for at in (columns.ranges, columns.highs) if at is not None).strip()
        if spans := _spans(row, columns, expected, line.where, report):
            found.append((line.where, spans, [words.of(row)]))
            expected = (spans[-1][1] or 0) + 1
        elif not key and found:
            found[-1][2].append(words.of(row))
            report.warn("joined lines", f"{line.where} has no range, so it joins the row above.")
        elif len(line.filled) > 1 and len(key) < 20 and any(map(str.isdigit, key)):
            raise UnreadableError(
                f"{line.where} has {quoted(key)} for a range: write it as 7, 1-30 or 96+."
            )
        else:
            report.left_out(line.where, " ".join(line.filled), "it has no range")
    if columns.highs is not None:
        _close_single_numbers(found)
    for where, spans, texts in found:
        for span in spans:
            draft.add(span, " ".join(texts), where, report)


def _close_single_numbers(found: list[tuple[str, list[Span], list[str]]]) -> None:
    """An empty high cell is open only in the top row, and only if no other row has one."""
    blank = [spans for _, spans, _ in found if spans[0][1] is None]
    top = max((spans[0][0] or 0 for _, spans, _ in found), default=0)
    for spans in blank:
        if len(blank) > 1 or spans[0][0] != top:
            spans[0] = spans[0][0], spans[0][0]

"""A grid's odd line whose range is not alone in the first cell."""

import re

from rollkeeper.tables.formats.row_starts import Start, follows, start_of
from rollkeeper.tables.formats.sections import SourceLine, head_of, is_header
from rollkeeper.tables.formats.titles import role_of
from rollkeeper.tables.ranges import spans_of
from rollkeeper.tables.report import Report

_OTHER_SEPARATOR = re.compile(r"^([-–0-9+]+)[,;|](?=\D)")
_MARGIN = re.compile(r"(\D{1,40}) ([0-9].*)")


def _key(cell: str) -> Start | None:
    """A cell's range, in the form that says which range follows which."""
    spans = spans_of(cell)
    return Start(0, (spans[0][0], spans[-1][1]), "", "") if spans else None


def _mend(line: SourceLine, header: list[str]) -> tuple[str, list[str]]:
    """Any words from the page's margin, and the cells with what may be the range first."""
    first, *rest = line.cells[line.cells.index(line.first) :]
    spaced = _OTHER_SEPARATOR.sub(r"\1 ", first)
    if (start := start_of(spaced)) and start.words:
        return "", [spaced.removesuffix(start.words).rstrip(" -=|:"), start.words, *rest]
    # "Level 1" before a range is a cell of its own.
    margin = _MARGIN.fullmatch(first) if rest and not (rest[1:] and spans_of(rest[0])) else None
    if margin and not is_header(line):
        return margin[1], [margin[2], *rest]
    # A cell under a heading is no margin.
    headed = any(header[:1]) and len(line.cells) <= len(header)
    return (first, rest) if len(rest) > 1 and not headed else ("", [first])


def _has_room(above: Start | None, key: Start, below: Start | None, *, titles: bool) -> bool:
    """`titles` if the line may be a title or a header, such as "Level 1", when it is first."""
    if below and key.low <= below.low <= key.high:
        return False
    if above and follows(above, key):
        return True
    return bool(below and follows(key, below) and not (titles and key.single))


def mended(lines: list[SourceLine], header: SourceLine | None, report: Report) -> list[SourceLine]:
    """Such a line becomes a row if the rows around it leave room for its range."""
    headings = header.cells if header else head_of(lines).header
    roles = set(map(role_of, headings))
    # Beside weights, the 2 of "2 orcs" is part of a result.
    if "weight" in roles and not roles & {"range", "low"}:
        return lines
    keys = [_key(line.first) for line in lines]
    odd, lines = [at for at, key in enumerate(keys) if not key], list(lines)
    # Down and then up, so that one mended line can vouch for the next.
    for at in (*odd, *reversed(odd)):
        above, below = keys[at - 1] if at else None, keys[at + 1] if at + 1 < len(keys) else None
        if keys[at] or not (above or below):
            continue
        where, (margin, cells) = lines[at].where, _mend(lines[at], headings)
        if not ((key := _key(cells[0])) and _has_room(above, key, below, titles=bool(margin))):
            continue
        model = lines[at - 1 if above else at + 1]
        cells = [""] * model.cells.index(model.first) + cells
        lines[at], keys[at] = lines[at]._replace(cells=cells), key
        if margin:
            report.margin_left_out(where, margin)
        elif key.single:
            report.warn(
                "missing separators",
                f"{where} lacks a separator after its number, and is read as a row.",
            )
    return lines

"""A table printed in several columns, which pastes with several rows on each line."""

import re
from itertools import pairwise

from rollkeeper.tables.formats.row_starts import Start, Text, follows, start_of

Rows = list[tuple[Start, str]]

_NUMBER = re.compile(r" (?=[0-9])")
_WIDEST, _MOST_COLUMNS = 300, 10


def _parted(start: Start, text: str, before: Start, line: Text) -> tuple[str, Start] | None:
    """A row's own text, and the row beside it that comes next after `before`."""
    for space in _NUMBER.finditer(text, 0, _WIDEST):
        beside = start_of(text[space.end() :], start.at)
        if not (beside and beside.words and follows(before, beside)):
            continue
        # The 4 of "Gain 4 gold" is no row.
        apart = any(text.startswith(piece, space.end()) for piece in line.pieces[1:])
        if apart or text[0].islower() or not beside.words[0].islower():
            return text[: space.start()], beside
    return None


def _next_column(rows: Rows, lines: list[Text], *, across: bool) -> tuple[Rows, Rows] | None:
    """The first column, and what is to its right. With `across`, numbers run along the lines."""
    left: Rows = []
    right: Rows = []
    for start, text in rows:
        before = start if across else right[-1][0] if right else rows[-1][0]
        if not (parted := _parted(start, text, before, lines[start.at])):
            break
        left.append((start, parted[0]))
        right.append((parted[1], parted[1].words))
    # One number in a text is too likely to follow on by chance.
    enough = len(right) > 1 or any(not start.single for start, _ in right)
    if not enough or 2 * len(right) < len(rows):
        return None
    return [*left, *rows[len(left) :]], right


def unfolded(rows: Rows, lines: list[Text]) -> Rows:
    across = not any(follows(one, other) for (one, _), (other, _) in pairwise(rows))
    done: Rows = []
    for _ in range(_MOST_COLUMNS):
        if not (columns := _next_column(rows, lines, across=across)):
            break
        done, rows = done + columns[0], columns[1]
    return sorted(done + rows, key=lambda row: row[0].low) if done and across else done + rows

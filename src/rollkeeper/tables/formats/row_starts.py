"""Which lines of pasted text begin a row.

Page numbers, wrapped sentences and numbered prose also begin with a number. Each such line gets a
score for its looks, and each pair for how well one follows the other. The best path through them
gives the tables.
"""

import re
from collections import Counter
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from rollkeeper.tables.formats.prose import is_ended, is_page_mark, is_title, is_unfinished
from rollkeeper.tables.limits import MAX_ROWS, check_size
from rollkeeper.tables.model import plain_dashes
from rollkeeper.tables.ranges import RANGE, Span, span_of

_START = re.compile(
    rf"(?:{RANGE.pattern})(?:(?P<mark>[.):]| ?[-=|](?= )| :)(?: |$|(?=[^\W\d]))| |$)", re.IGNORECASE
)
_NUMBER_AND_DASH = re.compile(r"([0-9]{1,9}) - (?=[0-9])")
_MARGIN = re.compile(r"[^\W\d_][^\d]{0,30}(?= [0-9])")
_LOOK_BACK, _NEIGHBOURS = 8, 3
_FOLLOWS, _NEW_TABLE = 4.0, -3.0
_FARTHEST, _FARTHEST_AFTER_GAP = 80, 15
_WRAPS_FROM = 30
NOT_ROWS = 5_000
"""How many more numbered lines than rows a file may have, before it is refused unread."""


class Text(NamedTuple):
    """A line that is not blank."""

    number: int
    words: str
    after_blank: bool
    at_page_edge: bool
    pieces: tuple[str, ...]
    """Its words as tabs or runs of spaces part them, if any do."""


@dataclass(slots=True)
class Start:
    """A line that begins with a range."""

    at: int
    span: Span
    mark: str
    words: str
    wrapped: bool = False
    """It reads like the rest of the sentence above."""
    footer: bool = False
    margin: str = ""
    """What stood before the range."""
    score: float = 0
    before: "Start | None" = None
    opens_table: bool = True

    @property
    def low(self) -> float:
        return -inf if self.span[0] is None else self.span[0]

    @property
    def high(self) -> float:
        return inf if self.span[1] is None else self.span[1]

    @property
    def single(self) -> bool:
        return self.span[0] == self.span[1]


def start_of(line: str, at: int = 0) -> Start | None:
    if not (match := _START.match(plain_dashes(line[:80]))):
        return None
    return Start(at, span_of(match), (match["mark"] or "").strip(), line[match.end() :].strip())


def begins_with_range(line: str) -> bool:
    return start_of(line) is not None


def _after_margin(line: Text, at: int) -> Start | None:
    """The row that a line would be, if its first words came from the page's margin."""
    words = _MARGIN.match(line.words)
    margins = [*line.pieces[:1]]
    if words and not is_unfinished(words[0]):
        margins.append(words[0])
    for margin in margins:
        start = start_of(line.words[len(margin) + 1 :], at) if len(margin) <= 40 else None
        if not (start and start.words):
            continue
        # In "takes 4 damage" the sentence runs on through the number.
        if margin in line.pieces or not (margin + start.words[0]).islower():
            start.margin = margin
            return start
    return None


def _fills_place(start: Start, line: Text, above: list[Start], below: list[Start]) -> bool:
    """Whether the rows around it want just this range."""
    if any(other.low == start.low and not other.margin for other in below):
        return False
    plain = start.margin in line.pieces or (not start.single and is_title(start.margin))
    if any(follows(other, start) for other in above):
        return plain or start.margin.isupper() or any(follows(start, other) for other in below)
    return plain and start.low <= 1 and bool(below) and follows(start, below[0])


def _candidates(lines: list[Text]) -> list[Start]:
    """Each line's range: its first, or one past the margin if that fits its neighbours better."""
    found: list[tuple[Start, Start | None]] = []
    for at, line in enumerate(lines):
        own, inner = start_of(line.words, at), _after_margin(line, at)
        if (first := own or inner) and not is_page_mark(line.words):
            found.append((first, inner))
    starts: list[Start] = []
    for index, (first, inner) in enumerate(found, 1):
        if inner:
            above, below = starts[-_NEIGHBOURS:], [s for s, _ in found[index : index + _NEIGHBOURS]]
            # A page's number may be in the margin too, but so may a row's own.
            own_fits = first is not inner and (
                first.low <= 1 or any(follows(other, first) for other in above)
            )
            if not own_fits and _fills_place(inner, lines[inner.at], above, below):
                starts.append(inner)
                continue
        if first is not inner:
            starts.append(first)
    return starts


def starts_in(lines: list[Text]) -> list[Start]:
    starts = _candidates(lines)
    check_size(len(starts) - NOT_ROWS, MAX_ROWS, "rows")
    _part_dashes(starts, lines)
    lower_case = 2 * sum(start.words[:1].islower() for start in starts) > len(starts)
    repeats = Counter(start.words for start in starts if start.single and _apart(lines, start.at))
    for start in starts:
        above = lines[start.at - 1].words if start.at else "."
        runs_on = not is_ended(above) and not above.endswith(":")
        small = start.words[:1].islower() and not lower_case
        long_line = len(above) >= _WRAPS_FROM and not lines[start.at].after_blank
        start.wrapped = runs_on and (small or is_unfinished(above) or (long_line and start.single))
        if start.single and not start.words[:1].islower() and not is_ended(lines[start.at].words):
            running = repeats[start.words] > 1 or start.words == lines[0].words
            start.footer = lines[start.at].at_page_edge or (running and _apart(lines, start.at))
    return starts


def _apart(lines: list[Text], at: int) -> bool:
    return lines[at].after_blank and (at + 1 == len(lines) or lines[at + 1].after_blank)


def _part_dashes(starts: list[Start], lines: list[Text]) -> None:
    """Where rows are written "3 - Wolves", the line "4 - 6 bandits" is row 4."""
    if 2 * sum(start.single and start.mark == "-" for start in starts) < len(starts):
        return
    for start in starts:
        line = lines[start.at].words
        if start.mark != "-" and (match := _NUMBER_AND_DASH.match(plain_dashes(line[:80]))):
            start.span, start.mark = (int(match[1]), int(match[1])), "-"
            start.words = line[match.end() :]


def _looks(start: Start) -> float:
    score = 1 if start.single else 3
    doubt = 2.5 if start.words[:1].islower() else 1
    return score - doubt * start.wrapped - 3 * start.footer - 0.5 * (not start.words)


def follows(before: Start, start: Start) -> bool:
    step = start.low - before.high
    # A d66 goes from 16 to 21, and a d10 from 9 to 0.
    in_sixes = step == 5 and before.high > 10 and before.high % 10 == 6
    return step == 1 or in_sixes or (before.high == 9 and start.span == (0, 0))


def _fit(before: Start, start: Start, lines: list[Text]) -> float:
    """The score for `start` being the next row after `before`."""
    distance = start.at - before.at
    unlike = 2 * (before.mark != start.mark)
    if follows(before, start):
        return _FOLLOWS - unlike if distance <= _FARTHEST else -inf
    if distance > _FARTHEST_AFTER_GAP or start.low < before.low or before.high == inf:
        return -inf
    if start.low == before.low and before.single:
        return -_FOLLOWS - 1
    titled = (
        distance > 1 and lines[start.at - 1].after_blank and is_title(lines[start.at - 1].words)
    )
    leap = start.single and start.low - before.high > max(3, before.high)
    return -0.4 - 1.2 * leap - unlike - 3 * titled


def runs_of(starts: list[Start], lines: list[Text]) -> list[list[Start]]:
    """The starts that are rows, table by table."""
    best: Start | None = None
    for index, start in enumerate(starts):
        opening = _NEW_TABLE + 1.5 * (start.low <= 1)
        score, start.before = (best.score if best else 0) + opening, best
        for before in reversed(starts[max(0, index - _LOOK_BACK) : index]):
            if before.score + _FOLLOWS <= score:
                continue
            if (joined := before.score + _fit(before, start, lines)) > score:
                score, start.before, start.opens_table = joined, before, False
        start.score = score + _looks(start)
        if start.score > (best.score if best else 0):
            best = start
    runs: list[list[Start]] = [[]]
    while best:
        runs[-1].append(best)
        if best.opens_table:
            runs.append([])
        best = best.before
    return [run[::-1] for run in reversed(runs) if run]

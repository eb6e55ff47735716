"""Text pasted from a PDF or a page: tables among prose, with wrapped rows and page furniture."""

import re
from collections import Counter
from itertools import pairwise

from rollkeeper.tables.die import USUAL_SIDES
from rollkeeper.tables.drafts import TableDraft
from rollkeeper.tables.formats.prose import is_ended, is_page_mark, is_title, is_unfinished, joined
from rollkeeper.tables.formats.row_starts import (
    NOT_ROWS,
    Start,
    Text,
    follows,
    runs_of,
    start_of,
    starts_in,
)
from rollkeeper.tables.formats.side_by_side import unfolded
from rollkeeper.tables.formats.titles import die_in_prose, die_of_heading, name_and_die, role_of
from rollkeeper.tables.limits import MAX_ROWS, MAX_TABLES, check_size
from rollkeeper.tables.model import tidy
from rollkeeper.tables.ranges import Span
from rollkeeper.tables.report import Report, quoted

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_UNDERLINE = re.compile(r"[-=_*—– ]{3,}")
_DIGITS = re.compile("[0-9]+")
_GAP = re.compile(r"\s{2,}|\t")
_REPEATED = re.compile(r"(.{1,60}?)(?: \1)+")
_TITLE_WITHIN, _MOST_PIECES = 15, 20


def texts_of(lines: list[str], first: int = 1) -> list[Text]:
    texts: list[Text] = []
    after_blank = new_page = False
    for number, line in enumerate(lines, first):
        for index, part in enumerate(line.split("\f")):
            if index:
                new_page = True
                texts[-1:] = [text._replace(at_page_edge=True) for text in texts[-1:]]
            words = tidy(part if part.isascii() else part.translate(_LIGATURES))
            if not words or _UNDERLINE.fullmatch(words):
                after_blank = True
                continue
            soft = "\xad" if part.rstrip().endswith("\xad") else ""
            pieces = _GAP.split(part.strip(), _MOST_PIECES)
            apart = tuple(map(tidy, pieces)) if len(pieces) > 1 else ()
            texts.append(Text(number, words + soft, after_blank, new_page, apart))
            after_blank = new_page = False
    return texts


def ranged_items(items: list[str]) -> list[tuple[Span, str]]:
    """The ranges and texts of a list's items, if they all begin with ranges that follow on."""
    starts = [start for item in items if (start := start_of(item))]
    if len(starts) < max(2, len(items)):
        return []
    spans = any(not start.single for start in starts)
    if not spans and 2 * sum(follows(*pair) for pair in pairwise(starts)) < len(starts):
        return []
    return [(start.span, start.words) for start in starts]


def read(lines: list[str], report: Report, first: int = 1) -> list[TableDraft]:
    """`first` is the number of the first line."""
    numbered = sum(line.lstrip()[:1].isdecimal() for line in lines)
    check_size(numbered - NOT_ROWS, MAX_ROWS, "rows")
    return _Paste(texts_of(lines, first), report).drafts()


def _column_heading(line: str) -> tuple[str, str] | None:
    """The die and the rest of a line such as "d100 Result"."""
    # A table in several columns has its headings over each.
    line = repeated[1] if (repeated := _REPEATED.fullmatch(line)) else line
    words = line.split(" ", 6)
    if len(words) > 6 or is_ended(line):
        return None
    for cut in (3, 2, 1):
        key, rest = " ".join(words[:cut]), " ".join(words[cut:])
        if role_of(key) == "range" and (not rest or role_of(rest) or rest[0].isupper()):
            return die_of_heading(key), rest
    return None


class _Paste:
    def __init__(self, lines: list[Text], report: Report) -> None:
        self.lines = lines
        self.report = report
        self.starts = {start.at: start for start in starts_in(lines)}
        self.at_edges = Counter(_DIGITS.sub("", x.words) for x in lines if x.at_page_edge)
        self.rows_at: set[int] = set()
        self.heading = ""
        """The current table's line of column headings, which a new page may repeat."""

    def where(self, at: int) -> str:
        return f"Line {self.lines[at].number}"

    def drafts(self) -> list[TableDraft]:
        runs = runs_of(list(self.starts.values()), self.lines)
        check_size(sum(map(len, runs)), MAX_ROWS, "rows")
        runs = [run for run in runs if _is_table(run)]
        check_size(len(runs), MAX_TABLES, "tables")
        plain = any(not self._is_numbered(run) for run in runs)
        drafts, floor = [], 0
        for run, ceiling in zip(
            runs, [*(r[0].at for r in runs[1:]), len(self.lines)], strict=False
        ):
            draft = self._titled(run[0].at, floor)
            self._report_strays(floor, run[0].at)
            if plain and self._is_numbered(run) and not self._is_introduced(run, draft):
                where = f"The numbered list at {self.where(run[0].at).lower()}"
                self.report.left_out(where, run[0].words, "it reads as prose")
                floor = run[-1].at + 1
            else:
                floor = self._fill(draft, run, ceiling)
                drafts.append(draft)
        if drafts:
            self._report_strays(floor, len(self.lines))
        return drafts

    def _is_numbered(self, run: list[Start]) -> bool:
        return all(start.single and start.mark in (".", ")") for start in run)

    def _is_introduced(self, run: list[Start], draft: TableDraft) -> bool:
        titled = run[0].at > 0 and is_title(self.lines[run[0].at - 1].words)
        return bool(draft.die) or (titled and len(run) in USUAL_SIDES)

    def _report_strays(self, floor: int, ceiling: int) -> None:
        for at in range(floor, ceiling):
            start = self.starts.get(at)
            if start and not (start.wrapped and start.single and start.words[:1].islower()):
                self.report.left_out(self.where(at), self.lines[at].words, "it fits no table")

    def _titled(self, first: int, floor: int) -> TableDraft:
        """An empty table with the name and die that the lines above its first row give."""
        draft, column, self.heading = TableDraft(), "", ""
        for at in range(first - 1, max(floor, first - _TITLE_WITHIN) - 1, -1):
            line = self.lines[at].words
            if first - at <= 2 and (heading := _column_heading(line)):
                draft.die, self.heading = draft.die or heading[0], line
                column = column or ("" if role_of(heading[1]) else heading[1])
            elif first - at <= 3 and die_in_prose(line) and not line.endswith((")", "):")):
                draft.die = draft.die or die_in_prose(line)
            elif self._is_title(at) and not (first - at == 1 and role_of(line) == "text"):
                draft.name, die = name_and_die(line)
                draft.die = draft.die or die
                if first - at > 3 and column:
                    draft.name = ""
                break
        draft.name = draft.name or column
        return draft

    def _is_title(self, at: int) -> bool:
        line = self.lines[at].words
        if at in self.starts or is_page_mark(line):
            return False
        following = self.lines[at + 1].words if at + 1 < len(self.lines) else ""
        if following[:1].islower() and not _column_heading(following):
            return False
        name, die = name_and_die(line)
        return is_title(line) or bool(die and is_title(name))

    def _is_furniture(self, at: int) -> bool:
        line = self.lines[at]
        if is_page_mark(line.words) or line.words == self.heading:
            return True
        if at in self.starts:
            return self.starts[at].footer
        if not is_title(line.words):
            return False
        above = self.lines[at - 1]
        if above.words.isdecimal() and above.after_blank and at - 1 not in self.rows_at:
            return line.words.isupper() or not line.after_blank
        if not line.at_page_edge:
            return False
        repeated = (
            self.at_edges[_DIGITS.sub("", line.words)] > 1 or line.words == self.lines[0].words
        )
        return repeated or line.words[-1].isdigit() or line.words.isupper()

    def _fill(self, draft: TableDraft, run: list[Start], ceiling: int) -> int:
        """Add the rows, and give the place of the first line after them."""
        rows = [(run[0], [run[0].words])]
        self.rows_at = {start.at for start in run}
        for at in range(run[0].at + 1, run[-1].at + 1):
            if at in self.rows_at or self._is_misplaced_row(at, run):
                rows.append((self.starts[at], [self.starts[at].words]))
            else:
                self._take(at, rows[-1][1])
        end = run[-1].at + 1
        if not any(any(parts) for _, parts in rows) and 1 < len(rows) <= ceiling - end:
            # Copied a column at a time: all the ranges, and then all the texts.
            for (_, parts), line in zip(rows, self.lines[end:ceiling], strict=False):
                parts.append(line.words)
            self.report.warn(
                "columns pasted apart",
                f"{self.where(end)} and those after it are matched to the ranges above, one each.",
            )
            end += len(rows)
        else:
            end = self._finish_last(rows, ceiling)
        texts = [(start, joined([*filter(None, parts)]).strip()) for start, parts in rows]
        if len(whole := unfolded(texts, self.lines)) > len(texts):
            self.report.warn(
                "tables in columns",
                f"{self.where(run[0].at)} and those after it are read as rows side by side.",
            )
        for start, text in whole:
            if start.margin:
                self.report.margin_left_out(self.where(start.at), start.margin)
            draft.add(start.span, text, self.where(start.at), self.report)
        self._report_margins(run[0].at, end)
        return end

    def _report_margins(self, first: int, end: int) -> None:
        """A word in capitals that stands apart at a line's edge may be the page's, or the row's."""
        for at in range(first, end):
            line, start = self.lines[at], self.starts.get(at)
            for edge in (*line.pieces[:1], *line.pieces[-1:]):
                odd = len(edge) > 3 and edge.isupper() and not line.words.isupper()
                if odd and not (start and start.margin == edge):
                    sentence = (
                        f"{self.where(at)} keeps {quoted(edge)}, which may be from the margin."
                    )
                    self.report.warn("words from the margin", sentence)

    def _is_misplaced_row(self, at: int, run: list[Start]) -> bool:
        """A row that is out of order or overlaps, and looks like the others."""
        start = self.starts.get(at)
        if not start or start.footer or start.mark != run[0].mark or not start.words:
            return False
        if not start.single:
            return not (start.wrapped and start.words[0].islower())
        alike = run[0].single and run[-1].single and not self.lines[at].after_blank
        return alike and not start.wrapped and run[0].low <= start.low <= run[-1].high + 1

    def _take(self, at: int, parts: list[str]) -> None:
        """Deal with a line between two rows."""
        line, start = self.lines[at], self.starts.get(at)
        where, complete = self.where(at), is_ended(parts[-1]) and line.after_blank
        stray_number = start and not line.words[:1].islower() and _is_page_number(start, line)
        if self._is_furniture(at) or (stray_number and parts[-1]):
            if line.words != self.heading:
                self.report.left_out(where, line.words, "it reads as a page's header or footer")
        elif complete and self._is_title(at):
            self.report.left_out(where, line.words, "it reads as a heading inside the table")
        else:
            fresh = line.after_blank and line.words[0].isupper() and not is_unfinished(parts[-1])
            capitals = line.words.isupper() and not parts[-1].isupper()
            numbered = start and not start.words[:1].islower()
            if parts[-1] and (complete or fresh or capitals or numbered):
                self.report.warn(
                    "joined lines",
                    f"{where} is read as part of the row above: {quoted(line.words)}.",
                )
            parts.append(line.words)

    def _finish_last(self, rows: list[tuple[Start, list[str]]], ceiling: int) -> int:
        """No next row says where the last one ends, so its sentences and the line width must."""
        last, parts = rows[-1]
        others = [each for _, each in rows[:-1]]
        punctuated = 2 * sum(is_ended(each[-1]) for each in others) > len(others)
        wraps = any(len([*filter(None, each)]) > 1 for each in others)
        width = max(len(line.words) for line in self.lines[rows[0][0].at : last.at + 1])
        above, at = self.lines[last.at].words, last.at + 1
        while at < ceiling:
            line = self.lines[at]
            if self._is_furniture(at) and not is_ended(above) and line.words != self.heading:
                self._take(at, parts)
                at += 1
                continue
            if parts[-1] and not (is_unfinished(above) and line.words[-1] != ":"):
                full = len(above) + 1 + len(line.words.partition(" ")[0]) > max(25, 0.9 * width)
                titled = self._is_title(at) or bool(_column_heading(line.words))
                if titled or not _runs_on(above, line, wraps=wraps and full, punctuated=punctuated):
                    next_title = titled and (ceiling < len(self.lines) or line.words[-1] == ":")
                    if not (line.after_blank or next_title or at in self.starts):
                        why = "it reads as the text after the table"
                        self.report.left_out(self.where(at), line.words, why)
                    break
            parts.append(line.words)
            above, at = line.words, at + 1
        return at


def _is_table(run: list[Start]) -> bool:
    if len(run) == 1:
        return run[0].low <= 1 and not run[0].single and not run[0].wrapped
    # Neighbours in a list, such as "2 orcs" and "3 trolls", can follow on by chance.
    counts = all(start.single and not start.mark and start.words[:1].islower() for start in run)
    return not (counts and run[0].low > 1 and len(run) < 4)


def _is_page_number(start: Start, line: Text) -> bool:
    if not start.single or start.words[:1].islower() or is_ended(line.words):
        return False
    return not start.words or line.after_blank or not start.wrapped


def _runs_on(above: str, line: Text, *, wraps: bool, punctuated: bool) -> bool:
    small = line.words[0].islower()
    if is_ended(above):
        return not line.after_blank and (small or wraps)
    return small or (not line.after_blank and (wraps or punctuated))

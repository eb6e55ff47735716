"""Plain lines with no ranges, each an equally likely row."""

import re
from itertools import pairwise

from rollkeeper.tables.drafts import TableDraft
from rollkeeper.tables.formats.pasted import texts_of
from rollkeeper.tables.formats.prose import is_ended, is_title, is_unfinished
from rollkeeper.tables.formats.row_starts import Text
from rollkeeper.tables.formats.titles import die_of_heading, name_and_die, role_of
from rollkeeper.tables.limits import MAX_ROWS, check_size
from rollkeeper.tables.report import Report

_PARAGRAPH = 300
_TERM = re.compile(r"(?:\S+ ){0,3}\S+(?: [-–—=]|:) |\S+—")
_TAG = re.compile(r" (?:[0-9]+%?|[(\[][^()\[\]]+[)\]])$")


def _is_prose(lines: list[Text]) -> bool:
    texts = [line.words for line in lines]
    # Prose that wraps fills its lines, and does not begin or end most of them in one way.
    full = max(40, 0.7 * max(map(len, texts)))
    wrapped = sum(
        text[0].islower() and (is_unfinished(above) or (len(above) > full and not is_ended(above)))
        for above, text in pairwise(texts)
    )
    alike = sum(bool(_TERM.match(text[:80]) or _TAG.search(text[-40:])) for text in texts)
    sentences = any(is_ended(text) or ". " in text for text in texts)
    small = all(text[0].islower() for text in texts[1:]) and not is_ended(texts[-1])
    if 3 * alike >= 2 * len(texts) or small or not sentences:
        wrapped = 0
    paragraphs = sum(len(line.words) > _PARAGRAPH for line in lines)
    return 5 * wrapped > len(lines) or 3 * paragraphs > 2 * (len(lines) - is_title(lines[0].words))


def read(source: list[str], report: Report) -> list[TableDraft]:
    check_size(sum(map(bool, map(str.strip, source))) - 2, MAX_ROWS, "rows")
    lines = texts_of(source)
    if len(lines) < 2 or _is_prose(lines):
        return []
    draft, top = TableDraft(), lines[0].words
    name, die = name_and_die(top)
    set_apart = lines[1].after_blank and not all(line.after_blank for line in lines[1:])
    headed = bool(role_of(lines[1].words)) and not role_of(top)
    if (
        top.endswith(":")
        or (die and top.endswith(")"))
        or (is_title(top) and (set_apart or headed))
    ):
        draft.name, draft.die = name, die
        lines = lines[1:]
    if role_of(lines[0].words):
        draft.die = die_of_heading(lines[0].words) or draft.die
        report.left_out(f"Line {lines[0].number}", lines[0].words, "it reads as a heading")
        lines = lines[1:]
    if lines and all(line.words.rpartition(" ")[2].rstrip("%").isdecimal() for line in lines):
        sentence = "Each line ends in a number, kept as text: for weights, put a tab before each."
        report.warn("numbers kept as text", sentence)
    draft.add_listed(((f"Line {line.number}", line.words) for line in lines), report)
    return [draft]

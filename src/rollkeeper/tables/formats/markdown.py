"""Markdown and Obsidian notes: pipe tables and lists, named by the headings above them.

Lines are sorted here, because a Markdown parser drops the cells past a header's width and ends a
table at a blank line. markdown-it reads what is inside them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from rollkeeper.tables.drafts import TableDraft
from rollkeeper.tables.formats import grid, pasted
from rollkeeper.tables.formats.columns import is_range
from rollkeeper.tables.formats.delimited import check_grid
from rollkeeper.tables.formats.inline import Inline, escaped
from rollkeeper.tables.formats.outline import OutlineHeading, heading_after, name_under
from rollkeeper.tables.formats.prose import is_title
from rollkeeper.tables.formats.row_starts import begins_with_range, follows, start_of
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.formats.titles import die_in_prose, is_generic, name_and_die, result_heading
from rollkeeper.tables.limits import MAX_TABLES, check_size
from rollkeeper.tables.model import INVISIBLE, Table, tidy
from rollkeeper.tables.report import Report

_RULE = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|:> \t]++$", re.MULTILINE)
_MARKED = re.compile(r"^[ \t]*+(?:#{1,6}[ \t]|\*\*[0-9]|\^[\w-]++$)|\A\s*+---$", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*+[-*+•][ \t]++\S", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=[\w-]+:)(?:.*\n){1,200}?---[ \t]*$", re.MULTILINE)
_QUOTE = re.compile(r"^(?:[ \t]*+>)++ ?(?:\[![\w-]+\][-+]?)?")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")
_ITEM = re.compile(r"(?:[-*+•]|([0-9]{1,9})[.)])[ \t]++(.*)")
_BLOCK_ID = re.compile(r"\^([\w-]{1,60})")
_PIPE = re.compile(r"(?<!\\)\|")
_WIKI_LINK = re.compile(r"\[\[[^\[\]\\]{1,300}+\]\]")
_DICE_CELL = re.compile(r"\[\[(.+)\]\]")


def has_table(text: str) -> bool:
    return bool(_RULE.search(text))


def has_marks(text: str) -> bool:
    if _MARKED.search(text):
        return True
    return bool(_BULLET.search(text)) and not _has_pasted_rows(text.split("\n"))


def _has_pasted_rows(lines: Iterable[str]) -> bool:
    """Among such rows, a line that starts with a dash is part of one, and no list."""
    bare = (line.strip().replace("*", "") for line in lines if not _ITEM.match(line.strip()))
    starts = filter(None, map(start_of, bare))
    return any(follows(*pair) for pair in pairwise(starts))


@dataclass
class _Block:
    """A pipe table, or the text between tables and headings."""

    heading: str
    is_table: bool
    lines: list[tuple[int, str]] = field(default_factory=list)
    alias: str = ""
    level: int = 0
    stacked: bool = False
    """It begins on the line after another table."""


def _source_lines(text: str) -> list[str]:
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    return [_QUOTE.sub("", line).rstrip() for line in INVISIBLE.sub("", text).split("\n")]


def _opens_table(line: str, following: str, in_table: bool) -> bool:
    if "|" not in line or not _RULE.match(following) or _RULE.match(line):
        return False
    return not (in_table and begins_with_range(line.strip("| ").replace("|", " ")))


def _is_row(line: str, touches: bool) -> bool:
    if "|" in line:
        return touches or line[0] == "|" or begins_with_range(line)
    return touches and begins_with_range(line) and not _ITEM.match(line)


def _blocks(text: str) -> list[_Block]:
    lines = [(n, line) for n, line in enumerate(_source_lines(text), 1) if line]
    blocks = [_Block("", is_table=False)]
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        block, bare = blocks[-1], line.strip()
        touches = bool(block.lines) and block.lines[-1][0] == number - 1
        in_table = block.is_table and not block.alias
        if _opens_table(bare, following, in_table and touches):
            blocks.append(
                _Block("", is_table=True, lines=[(number, bare)], stacked=in_table and touches)
            )
        elif heading := _HEADING.fullmatch(bare):
            blocks.append(_Block(heading[2], is_table=False, level=len(heading[1])))
        elif block_id := _BLOCK_ID.fullmatch(bare):
            block.alias = block_id[1]
        elif in_table and _is_row(bare, touches):
            block.lines.append((number, bare))
        elif _UNDERLINE.fullmatch(bare):
            if touches and not block.is_table and not _ITEM.match(block.lines[-1][1].strip()):
                title, level = block.lines.pop()[1].strip(), 1 if bare[0] == "=" else 2
                blocks.append(_Block(title, is_table=False, level=level))
        else:
            if block.is_table or block.alias:
                blocks.append(_Block("", is_table=False))
            blocks[-1].lines.append((number, line))
    return blocks


def read(text: str, file: str, report: Report) -> list[TableDraft]:
    """`file` is the note's name, if that is known."""
    blocks = _blocks(text)
    piped = [line for block in blocks if block.is_table for _, line in block.lines]
    items = sum(bool(_ITEM.match(x)) for b in blocks if not b.is_table for _, x in b.lines)
    check_grid(len(piped) + items, sum(line.count("|") - 1 for line in piped))
    note = _Note(report, has_tables=bool(piped))
    titles = [note.title_of(block) for block in blocks if block.level == 1]
    note.inline.note_names = [name for name in (tidy(file), *titles[:1]) if name]
    for block in blocks:
        note.read(block)
        check_size(len(note.drafts), MAX_TABLES, "tables")
    for draft, heading in zip(note.drafts, note.headings, strict=True):
        block_id = draft.alias.rpartition("#")[2]
        # Every note may use the same id, and no two have the same file.
        if is_generic(block_id) or (file and len(note.drafts) == 1):
            block_id = ""
        draft.name = draft.name or name_under(heading, file) or block_id
    return note.drafts


def pipe_tables(text: str, report: Report) -> list[tuple[tuple[str, ...], list[SourceLine]]]:
    """The cells of each, after the headings that it is under, outermost first."""
    note, found = _Note(report, has_tables=True), []
    for block in _blocks(text):
        note.take_heading(block)
        if block.is_table:
            found.append((note.heading.path if note.heading else (), note.cells(block)))
            continue
        for listed, run in groupby(block.lines, lambda line: bool(_ITEM.match(line[1].strip()))):
            (first, words), *rest = run
            lines = f"lines {first} to {rest[-1][0]}" if rest else f"line {first}"
            where = f"The {'list' if listed else 'text'} at {lines}"
            # Counted apart, so that much prose does not crowd out a list of foes.
            kind = "lists left out" if listed else "passages left out"
            report.left_out(where, words, "only tables are read", kind)
    return found


class _Note:
    def __init__(self, report: Report, *, has_tables: bool) -> None:
        self.report = report
        self.has_tables = has_tables
        self.inline = Inline()
        self.drafts: list[TableDraft] = []
        self.headings: list[OutlineHeading | None] = []
        """For each draft, the one that it is first under."""
        self.heading: OutlineHeading | None = None
        self.title = ""
        self.lead = ""
        """The line of prose just above."""

    def title_of(self, block: _Block) -> str:
        return self.inline.text(re.sub(r" #+$", "", block.heading[:1_000]), "A heading")

    def take_heading(self, block: _Block) -> None:
        if block.heading:
            self.title, self.lead = self.title_of(block), ""
            self.heading = heading_after(self.heading, block.level, self.title)

    def cells(self, block: _Block) -> list[SourceLine]:
        return [self._cells(n, line) for n, line in block.lines if not _RULE.match(line)]

    def read(self, block: _Block) -> None:
        self.take_heading(block)
        if block.is_table:
            drafts = self._table(block)
            if block.stacked:
                grid.name_by_headings([*self.drafts[-1:], *drafts])
            self._add(drafts, block.alias)
        elif _has_pasted_rows(line for _, line in block.lines):
            lines = [(n, self.inline.text(line, f"Line {n}")) for n, line in block.lines]
            self._prose(lines, block.alias)
        elif block.lines:
            self._text(block)

    def _add(self, drafts: list[TableDraft], alias: str = "") -> None:
        die = ""
        for draft in drafts:
            caption = self.lead if not self.title and is_title(self.lead) else ""
            name, own = name_and_die(self.title or caption)
            die = own or die_in_prose(self.lead) or (die if draft.is_part else "")
            draft.name, draft.die = draft.name or (name if caption else ""), draft.die or die
            self.headings.append(self.heading if self.title else None)
            self.title = self.lead = ""
        # A link to several tables at once is better reported as missing than given to one.
        if drafts and alias and not drafts[-1].is_part:
            drafts[-1].alias = self.inline.block_name(alias)
        if self.heading:
            self.heading.count(len(drafts))
        self.drafts += drafts

    def _table(self, block: _Block) -> list[TableDraft]:
        header, *body = self.cells(block)
        body = [line for line in body if line.first]
        # Where the first column holds ranges, dice in it can only head another table.
        ranged = any(is_range(line.first) for line in body)
        for line in (header, *(x for x in body if ranged and _DICE_CELL.fullmatch(x.cells[0]))):
            for at, cell in enumerate(line.cells):
                if dice := _DICE_CELL.fullmatch(cell):
                    line.cells[at] = f"dice: {dice[1]}"
                elif cell.startswith("{table "):
                    line.cells[at] = "Roll" if at == 0 else "Result"
        return grid.read(body, self.report, " | ", header)

    def _cells(self, number: int, line: str) -> SourceLine:
        if "[[" in line:
            line = _WIKI_LINK.sub(lambda link: link[0].replace("|", r"\|"), line)
        where = f"Line {number}"
        cells = _PIPE.split(line.removeprefix("|"))
        # The pipe is unescaped first, so that it also shows plain in code.
        cells = [self.inline.text(cell.replace(r"\|", "|"), where) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return SourceLine(where, cells)

    def _text(self, block: _Block) -> None:
        """Read the lists, and then the lines between them as pasted text."""
        prose: list[tuple[int, str]] = []
        items: list[tuple[int, str, list[str]]] = []
        indent = last = 0
        for number, line in block.lines:
            depth = len(line) - len(line.lstrip())
            item = _ITEM.fullmatch(line.strip())
            words = self.inline.text(item[2] if item else line, f"Line {number}")
            if items and (depth > indent + 1 or (not item and number == last + 1)):
                items[-1][2].append(words)
            elif item:
                if not items:
                    self._prose(prose)
                    prose, indent = [], depth
                items.append((number, item[1] or "", [words]))
            else:
                self._list(items, "")
                items = []
                prose.append((number, words))
            last = number
        self._list(items, block.alias)
        self._prose(prose, block.alias)

    def _prose(self, prose: list[tuple[int, str]], alias: str = "") -> None:
        if not prose:
            return
        drafts = []
        if any(begins_with_range(words) for _, words in prose):
            first, lines = prose[0][0], dict(prose)
            spaced = [lines.get(n, "") for n in range(first, prose[-1][0] + 1)]
            drafts = pasted.read(spaced, self.report, first)
        self._add(drafts, alias)
        self.lead = "" if drafts else prose[-1][1]

    def _list(self, items: list[tuple[int, str, list[str]]], alias: str) -> None:
        if not items:
            return
        rows = [(f"Line {number}", " ".join(words)) for number, _, words in items]
        numbers = [number for _, number, _ in items]
        numbered = all(numbers) and len(set(numbers)) > 1
        ranged = [] if numbered else pasted.ranged_items([text for _, text in rows])
        introduced = (
            die_in_prose(self.lead) or is_title(self.lead) or (self.title and not self.lead)
        )
        if not (ranged or alias or (len(rows) > 1 and (introduced or not self.has_tables))):
            self.report.left_out(
                f"The list at {rows[0][0].lower()}", rows[0][1], "it reads as prose"
            )
            return
        draft = TableDraft()
        if numbered:
            ranged = [((int(n), int(n)), text) for n, (_, text) in zip(numbers, rows, strict=True)]
        if ranged:
            for (where, _), (span, text) in zip(rows, ranged, strict=True):
                draft.add(span, text, where, self.report)
        else:
            draft.add_listed(rows, self.report)
        self._add([draft], alias)


def write(tables: list[Table]) -> str:
    lines = []
    for number, table in enumerate(tables, 1):
        plain = name_and_die(table.name) == (table.name, "") and not is_generic(table.name)
        block_id = "-".join(re.findall("[a-z0-9]+", table.name.lower()))[:50] or "table"
        lines += [
            f"## {'' if plain else 'Table: '}{escaped(table.name)}",
            "",
            f"| dice: {escaped(table.die)} | {result_heading(table)} |",
            "| --- | --- |",
            *(f"| {row.label} | {escaped(row.text)} |" for row in table.rows),
            "",
            f"^{block_id}" + (f"-{number}" if number > 1 else ""),
            "",
        ]
    return "\n".join(lines)

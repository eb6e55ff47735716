"""Reading a list of foes as game masters keep one, into rows whose keys are options."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.field_names import as_key
from rollkeeper.engine.actions.fields import Field
from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.records import Combatant
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.grids import NamedGrid, read_grids
from rollkeeper.tables.ranges import plain_dashes
from rollkeeper.tables.report import Report, quoted

MOST_ROWS = 5000
_SPELLINGS = {"in": "encounter", "verb": "command", "note": "notes", "dmg": "damage"}
_STAND_INS = {
    "name": "monster-name creature-name npc-name monster creature enemy foe npc opponent "
    "combatant adversary monsters creatures enemies",
    "count": "number qty quantity amount number-appearing no.-appearing no-appearing #-appearing "
    "appearing no.-enc no #",
}
"""Headings that are taken for a key, the likeliest first, where no column has that key."""
_BLANKS = ("-", "–", "—")
_TICKS = ("x", "✓", "✔", "☑")
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]0{1,2}|(?:\.[0-9]+)?[eE]\+?0?[0-9])?")
# Such as 4*, 2+1, 1-1, 3d8 and 2 (9 hp). In 3-5 the second number is no modifier.
_MARKED = re.compile(r"([0-9]+) ?(?:[*†+(].*|- ?1(?![0-9]).*|d8\b.*|hd)", re.IGNORECASE)
_FRACTION = re.compile(r"(?:1/[2-8]|[½¼⅓]|0?[.,][0-9]+)(?: .*|\**)")
_AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?:[-+][0-9]{1,3})?|[0-9]{1,3}(?:-[0-9]{1,3})?"
_COUNTED = (
    re.compile(rf"(?P<count>{_AMOUNT})(?: ?[x×] | ?×| )(?P<name>[^\W\d].*)"),
    re.compile(rf"(?P<name>.+?)(?: [x×]| ?×) ?(?P<count>{_AMOUNT})"),
    re.compile(rf"(?P<name>.+?) \((?:[x×] ?)?(?P<count>{_AMOUNT})\)"),
)
_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|average)\b[\W\d]*(?P<more>.*)", re.IGNORECASE
)


class Row(NamedTuple):
    where: str
    encounter: str
    cells: dict[str, str]
    headings: dict[str, str]
    """As they were typed, by key."""


class Bestiary(NamedTuple):
    rows: list[Row]
    remarks: tuple[str, ...]
    """What was set aside."""


def _key(game: GameInfo, heading: str) -> str:
    key = as_key(heading.strip(" :*.") or heading)
    return _SPELLINGS.get(key) or game.labels.synonyms.get(key, key)


def _keys(game: GameInfo, header: SourceLine) -> list[str]:
    keys = [_key(game, cell) for cell in header.cells]
    for key, words in _STAND_INS.items():
        if key not in keys and (found := next((w for w in words.split() if w in keys), None)):
            keys[keys.index(found)] = key
    return keys


def _is_header(game: GameInfo, line: SourceLine) -> bool:
    """A lone "Monsters" is a title, and a row may say "opponent" too."""
    if any(cell[0].isdigit() for cell in line.filled):
        return False
    keys = {*_keys(game, line)}
    sure = any(_key(game, cell) == "name" for cell in line.filled)
    return sure or ("name" in keys and not keys.isdisjoint({"count", *_telling(game)}))


@cache
def _telling(game: GameInfo) -> set[str]:
    """The keys that show a table to be of foes."""
    fields = (action_for(verb, game).fields for verb in game.adding(Combatant))
    return {"like", "owner"} | {key for each in fields for key in each if each[key].unless}


def _column_keys(game: GameInfo, grid: NamedGrid, report: Report) -> list[str]:
    keys = _keys(game, grid.header)
    if twice := [key for key, times in Counter(keys).items() if key and times > 1]:
        raise UnreadableError(f"{grid.header.where} has two columns called {twice[0]}: keep one.")
    place = keys.index("count") if "count" in keys else 0
    if _key(game, heading := grid.header.cells[place]) in ("#", "no", "number"):
        cells = [line.cells[place] for line in grid.lines if line.cells[place:]]
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
        if numbers[1:] and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            if place > keys.index("name"):
                return keys
            keys[place] = "-"
            words = f"{quoted(heading)} numbers the rows, so it is left out"
            report.warn("columns", f"{words}: if it says how many there are, head it count.")
    return keys


def _is_total(cells: dict[str, str], line: SourceLine, *, last: bool) -> bool:
    if "command" in cells or "owner" in cells:
        return False
    if "name" not in cells and last and all(map(_WHOLE.fullmatch, line.filled)):
        return True
    labels = filter(None, map(_TOTAL.fullmatch, (cells.get("name") or line.first,)))
    return any(last or not label["more"] for label in labels)


def _rows(game: GameInfo, grid: NamedGrid, title: str, report: Report) -> Iterator[Row]:
    """A row that names no encounter belongs to the one above, as under a merged cell."""
    keys = _column_keys(game, grid, report)
    headings = dict(zip(keys, grid.header.cells, strict=True))
    lone = [len(keys) > 1 and line.filled == [line.first] == line.cells for line in grid.lines]
    has_titles = "encounter" not in keys and any(
        alone and line.after_blank for alone, line in zip(lone[1:], grid.lines[1:], strict=True)
    )
    for place, line in enumerate(grid.lines):
        following = grid.lines[place + 1 : place + 2]
        if has_titles and lone[place] and following and (line.after_blank or not place):
            title = line.first
            continue
        cells = {k: c for k, c in zip(keys, line.cells, strict=False) if c and c not in _BLANKS}
        cells.pop("-", None)
        if _is_total(cells, line, last=all(each.after_blank for each in following)):
            report.left_out(line.where, ", ".join(line.filled), "it sums up the others")
        elif stray := cells.get("") or "".join(line.cells[len(keys) :]):
            raise UnreadableError(
                f'{line.where} has "{stray[:40]}" under no heading: head that column, empty '
                "it, or put quotes around a cell that holds a comma."
            )
        elif cells:
            title = cells.pop("encounter", title)
            yield Row(line.where, title, _with_count(cells), headings)


def _with_count(cells: dict[str, str]) -> dict[str, str]:
    """Take a count out of a name, as in "3 Wolves" and "Wolf x3", if no cell gives one."""
    if cells.keys() & {"count", "command"}:
        return cells
    found = (pattern.fullmatch(plain_dashes(cells.get("name", "")[:100])) for pattern in _COUNTED)
    if not (match := next(filter(None, found), None)):
        return cells
    return cells | {"count": match["count"], "name": cells["name"][slice(*match.span("name"))]}


def read_bestiary(
    game: GameInfo, data: bytes | str, name: str = "", file: str = "", encoding: str = ""
) -> Bestiary:
    """Rows that name no encounter go into `name`, or else their title, or else `file`."""
    report, rows = Report(), list[Row]()
    grids = read_grids(data, lambda line: _is_header(game, line), report, encoding)
    if sum(len(grid.lines) for grid in grids) > MOST_ROWS:
        raise LimitError(f"A file of encounters may have {MOST_ROWS:,} rows: split it.")
    has_foes = [not _telling(game).isdisjoint(_keys(game, grid.header)) for grid in grids]
    for grid, wanted in zip(grids, has_foes, strict=True):
        if wanted or not any(has_foes):
            rows += _rows(game, grid, name or grid.title or file, report)
        else:
            header = grid.header
            report.left_out(header.where, ", ".join(header.filled), "its table lists no foes")
    if not rows:
        raise UnreadableError(
            'No rows were found under a header: head one column "name", and the others with the '
            'names of options, such as "count".'
        )
    return Bestiary(rows, report.sentences())


def as_typed(field: Field | None, cell: str) -> tuple[str, bool]:
    """A cell as its option would be typed, and whether that is all that the cell says."""
    plain = plain_dashes(cell)
    if field and field.kind == "flag" and cell.casefold() in _TICKS:
        return "yes", True
    if field and field.kind != "number":
        return cell, True
    if _WHOLE.fullmatch(plain) and (number := Decimal(plain.replace(",", "."))) % 1 == 0:
        return str(int(number)), True
    # Only a rank, which a foe cannot do without, has such marks after it.
    if field and field.unless and (marked := _MARKED.fullmatch(plain)):
        return marked[1], False
    return ("1", False) if field and field.unless and _FRACTION.fullmatch(plain) else (cell, True)

"""Reading a list of foes as game masters keep one, into rows whose keys are options."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rollkeeper.dice import parse
from rollkeeper.dice.damage import attacks_in
from rollkeeper.dice.source_text import notation_of
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.field_names import as_key
from rollkeeper.engine.actions.fields import Field
from rollkeeper.errors import LimitError, RollkeeperError, UnreadableError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.records import Combatant
from rollkeeper.play.editing.editable import Editing
from rollkeeper.tables.formats.sections import SourceLine
from rollkeeper.tables.formats.titles import TOTAL
from rollkeeper.tables.grids import NamedGrid, read_grids
from rollkeeper.tables.model import plain_dashes
from rollkeeper.tables.report import Report, quoted

MOST_ROWS = 5000
_SPELLINGS = {"in": "encounter", "verb": "command", "note": "notes", "dmg": "damage"}
_STAND_INS = {
    "name": "monster-name creature-name npc-name monster creature enemy foe npc opponent "
    "combatant adversary monsters creatures enemies encounter",
    "count": "number qty quantity amount number-appearing no.-appearing no-appearing #-appearing "
    "appearing no.-enc no.-encountered na num no #",
    "encounter": "fight battle combat scene room",
    "damage": "damage/attack dmg/attack damage/att dmg/att",
}
"""Headings that are taken for a key, the likeliest first, where no column has that key."""
_OF_A_FOE = ("encounter", "command", "count", "notes")
_LEADING = re.compile(r"[0-9]{1,9}")
_BLANKS = ("-", "–", "—")
_TICKS = ("x", "✓", "✔", "☑")
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]0{1,2}|(?:\.[0-9]+)?[eE]\+?0?[0-9])?")
# Such as 4*, 2+1, 1-1, 3d8 and 2 (9 hp). In 3-5 the second number is no modifier.
_MARKED = re.compile(r"([0-9]+) ?(?:[*†+(].*|- ?1(?![0-9]).*|d(?:6|8|10|12)\b.*|hd)", re.IGNORECASE)
_FRACTION = re.compile(r"(?:1/[2-8]|[½¼⅓]|0?[.,][0-9]+)(?: .*|\**)")
_AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?:[-+][0-9]{1,3})?|[0-9]{1,3}(?:-[0-9]{1,3})?"
_COUNTED = (
    re.compile(rf"(?P<count>{_AMOUNT})(?: ?[x×] | ?×| )(?P<name>[^\W\d].*)"),
    re.compile(rf"(?P<name>.+?)(?: [x×]| ?×) ?(?P<count>{_AMOUNT})"),
    re.compile(rf"(?P<name>.+?) \((?:[x×] ?)?(?P<count>{_AMOUNT})\)"),
)
_TOTAL = re.compile(rf"(?:^|.* ){TOTAL.pattern}.*", re.IGNORECASE)
_BRACKETED = re.compile(rf"({_AMOUNT}) ?\(.*\)")
_TIMES = re.compile(rf"[x×] ?({_AMOUNT})|({_AMOUNT}) ?[x×]")
_ROLL = r"(?P<roll>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?|[0-9]+(?:-[0-9]+)?)"
_WORDS = r"[^\W\d]{2}[^\d]*"
_ATTACKS = r"(?:attacks?|att?ks?|atts?|weapons?|claws?|bites?|fists?|hooves|talons?|tentacles?)"
_HOW_MANY = re.compile(
    rf"[0-9]+(?:-[0-9]+)?(?: ?[x*] ?| )(?:[a-z]+ )?{_ATTACKS}\b\D*|(?:attacks|att?ks):? [0-9]+"
)
_REPEATS = re.compile(rf"[0-9] ?{_ATTACKS}\b|\b(?:attacks|twice|thrice|times|each)\b")
_AMONG_WORDS = (
    re.compile(rf"[0-9]+(?:-[0-9]+)? ?\((?=[0-9]*d){_ROLL}\)(?: {_WORDS})?"),
    re.compile(rf"[^\W\d]{{2}}[^\d+*×/-]*[ (]{_ROLL}\)?(?: {_WORDS})?"),
    re.compile(rf"{_ROLL} ?\+ ?{_WORDS}"),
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


def _numbers_rows(lines: list[SourceLine], place: int) -> bool:
    """Whether a column counts up, though it may skip a row that was cut or start again below."""
    cells = ("".join(line.cells[place : place + 1]) for line in lines)
    numbers = [int(cell) if cell.isdecimal() and len(cell) < 9 else None for cell in cells]
    steps = [b - a for a, b in pairwise(numbers) if a is not None and b is not None]
    return min(steps, default=0) > 0 and 2 * steps.count(1) > len(steps)


def _column_keys(game: GameInfo, grid: NamedGrid, report: Report) -> list[str]:
    keys = _keys(game, grid.header)
    if twice := [key for key, times in Counter(keys).items() if key and times > 1]:
        raise UnreadableError(f"{grid.header.where} has two columns called {twice[0]}: keep one.")
    place = keys.index("count") if "count" in keys else 0
    unsure = _key(game, heading := grid.header.cells[place]) in ("#", "no", "number")
    if unsure and place < keys.index("name") and _numbers_rows(grid.lines, place):
        keys[place] = "-"
        words = f"{quoted(heading)} numbers the rows, so it is left out"
        report.warn("columns", f"{words}: if it says how many there are, head it count.")
    # Our own files, which name each row's command, mean what they say.
    for key, (most, meant) in () if "command" in keys else game.part(Editing).false_friends.items():
        place = keys.index(key) if key in keys else len(keys)
        found = (_LEADING.match("".join(line.cells[place : place + 1])) for line in grid.lines)
        if key in keys and any(number and int(number[0]) > most for number in found):
            keys[place], grid.header.cells[place] = as_key(meant), meant
    return keys


def _adds_up(cells: dict[str, str], above: Counter[str]) -> list[str]:
    """The keys whose cells are the sum of those above."""
    return [key for key, cell in cells.items() if above[key] and cell == str(above[key])]


def _is_total(cells: dict[str, str], line: SourceLine, *, last: bool, likely: bool) -> bool:
    """A name such as Total Horror needs more to go on than its words."""
    if "command" in cells or "owner" in cells or cells.keys() <= {"encounter", "notes"}:
        return False
    label = cells.get("name") or line.first
    if "name" not in cells and last and all(map(_WHOLE.fullmatch, line.filled)):
        return True
    likely = likely or "name" not in cells or (last and bool(TOTAL.match(label)))
    return bool(TOTAL.fullmatch(label) or (likely and _TOTAL.fullmatch(label[:100])))


def _rows(
    game: GameInfo, grid: NamedGrid, title: str, report: Report, *, alone: bool
) -> Iterator[Row]:
    """A row that names no encounter belongs to the one above, as under a merged cell."""
    keys, telling = _column_keys(game, grid, report), _telling(game)
    headings = dict(zip(keys, grid.header.cells, strict=True))
    lone = [len(keys) > 1 and line.filled == [line.first] == line.cells for line in grid.lines]
    # If the first row is a title, the others need no gap above them.
    close = lone[:2] == [True, False] and not telling.isdisjoint(keys)
    has_titles = "encounter" not in keys and (
        close or any(a and b.after_blank for a, b in zip(lone[1:], grid.lines[1:], strict=True))
    )
    sums, summed, footer = Counter[str](), 0, False
    for place, line in enumerate(grid.lines):
        following = grid.lines[place + 1 : place + 2]
        if has_titles and lone[place] and following and (line.after_blank or close or not place):
            if lone[place + 1] and close and not following[0].after_blank:
                raise UnreadableError(f"{line.where} is a title with no foes under it: remove it.")
            title, sums, summed = line.first, Counter(), 0
            continue
        cells = {k: c for k, c in zip(keys, line.cells, strict=False) if c and c not in _BLANKS}
        cells.pop("-", None)
        if "encounter" in cells and _key(game, heading := headings["encounter"]) != "encounter":
            # Each level of a dungeon has a room 1.
            room = f"{heading} " * cells["encounter"].isdecimal() + cells["encounter"]
            cells["encounter"] = room if alone or not grid.title else f"{grid.title}: {room}"
        if cells.get("encounter", title) != title:
            sums, summed = Counter(), 0
        agreeing = _adds_up(cells, sums) if summed > 1 else []
        no_foe = telling.isdisjoint(cells) and not telling.isdisjoint(keys)
        last = all(each.after_blank for each in following)
        # Such as the XP for each player, under the total.
        footer = footer and no_foe and len(cells) > 1 and cells.keys().isdisjoint(_OF_A_FOE)
        if footer or _is_total(cells, line, last=last, likely=no_foe or bool(agreeing)):
            report.left_out(line.where, ", ".join(line.filled), "it sums up the others")
            sums, summed, footer = Counter(), 0, True
        elif stray := cells.get("") or "".join(line.cells[len(keys) :]):
            raise UnreadableError(
                f'{line.where} has "{stray[:40]}" under no heading: head that column, empty '
                "it, or put quotes around a cell that holds a comma."
            )
        elif no_foe and lone[place] and line.first.startswith(("*", "†")):
            yield Row(line.where, title, {"notes": line.first}, headings)
        elif cells:
            if last and "count" in agreeing and agreeing[1:] and "command" not in cells:
                words = "is read as a foe, though it adds up those above: if it is a total, cut it"
                report.warn("totals", f"{line.where}, {quoted(line.first)}, {words}.")
            sums.update({k: int(c) for k, c in cells.items() if c.isdecimal() and len(c) < 9})
            title, summed = cells.pop("encounter", title), summed + 1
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
            rows += _rows(game, grid, name or grid.title or file, report, alone=sum(has_foes) < 2)
        else:
            header = grid.header
            report.left_out(header.where, ", ".join(header.filled), "its table lists no foes")
    if not rows:
        raise UnreadableError(
            'No rows were found under a header: head one column "name", and the others with the '
            'names of options, such as "count".'
        )
    return Bestiary(rows, report.sentences())


def _roll_among_words(text: str) -> str:
    """The roll in "7 (2d6)", "bite 1d6" or "1d4 + poison", and "" for "by weapon" or "3 attacks".

    Notation is left as it is, and so is anything with further numbers. A comment is taken off
    where it may change the meaning, as in "2 spears" and "1d6 twice".
    """
    code = notation_of(text) if len(text) < 200 else "0"
    if _HOW_MANY.fullmatch(code):
        return ""
    with suppress(RollkeeperError):
        read = parse(text)
        words = code[read.end :]
        doubtful = _REPEATS.search(words) or (words and code[: read.end].isdecimal())
        return text[: read.end] if doubtful and attacks_in(text) == 1 else text
    if not any(map(str.isdigit, text)):
        return ""
    found = next(filter(None, (each.fullmatch(code) for each in _AMONG_WORDS)), None)
    return found["roll"] if found else text


def as_typed(key: str, field: Field | None, cell: str) -> tuple[str, bool]:
    """A cell as its option would be typed, or "" for none, and whether that is all that it says."""
    plain = plain_dashes(cell)
    if field and field.kind == "flag" and cell.casefold() in _TICKS:
        return "yes", True
    if field and key == "damage" and cell.casefold() != "none":
        # Obsidian's roller comes as [[2d4]].
        cell = cell[2:-2] if cell[:2] + cell[-2:] == "[[]]" else cell
        return (roll := _roll_among_words(cell)), roll == cell
    if field and field.kind != "number":
        return cell, True
    if _WHOLE.fullmatch(plain) and (number := Decimal(plain.replace(",", "."))) % 1 == 0:
        return str(int(number)), True
    if key == "count" and (times := _TIMES.fullmatch(plain)):
        return times[1] or times[2], True
    # Only a rank, which a foe cannot do without, has such marks after it.
    if marked := field and (_MARKED if field.unless else _BRACKETED).fullmatch(plain):
        return marked[1], False
    return ("1", False) if field and field.unless and _FRACTION.fullmatch(plain) else (cell, True)

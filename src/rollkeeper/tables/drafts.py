"""A table as a reader found it, and the steps from there to a checked table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd, lcm

from rollkeeper.dice.syntax import MAX_SIDES
from rollkeeper.errors import LimitError, RollkeeperError
from rollkeeper.tables.die import implied_die
from rollkeeper.tables.limits import MAX_NAME
from rollkeeper.tables.model import Row, Table, bounds_of, fold, plain_dashes, tidy
from rollkeeper.tables.ranges import Span
from rollkeeper.tables.report import Report, quoted
from rollkeeper.text import counted

_WEIGHT = re.compile(
    r"((?:[0-9]{1,9}(?:[.,][0-9]{1,20})?|\.[0-9]{1,20})(?:[eE][-+]0?[0-9])?) ?[%x×]?"
)
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DECIMAL_MARK = re.compile(r"^[0-9]*([.,])[0-9]+ ?%?$")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,2}")


def weight_of(cell: str) -> Fraction | int | None:
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub("[, ]", "", cell))
    if not (match := _WEIGHT.fullmatch(cell)):
        return None
    if match[1].isdecimal():
        return int(match[1])
    return round(Fraction(match[1].replace(",", ".")), 6)


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those of the weights that can be read only one way."""
    plain = (cell for cell in cells if not _TWO_WAYS.fullmatch(cell))
    return {mark for cell in plain for mark in _DECIMAL_MARK.findall(cell)}


def _weight_among(cell: str, marks: set[str], where: str, report: Report) -> Fraction | int | None:
    """The other weights' decimal `marks` tell what 1.200 is, or else English habit does."""
    if not (match := _TWO_WAYS.fullmatch(cell)):
        return weight_of(cell)
    weight = Fraction(int(cell.replace(match[1], "")), 1000 if match[1] in (marks or ".") else 1)
    if len(marks) != 1:
        sentence = f"{where} has the weight {quoted(cell)}, which is read as {float(weight):g}."
        report.warn("weights with two readings", sentence)
    return weight


@dataclass
class TableDraft:
    name: str = ""
    die: str = ""
    replacement: bool = True
    alias: str = ""
    rows: list[Row] = field(default_factory=list)
    columns: tuple[str, ...] = ()
    rolls_again: bool = False
    heading: str = ""
    """Of its first result column."""
    is_part: bool = False
    """It is one of several tables under the same header."""
    how: str = ""
    """How the ranges were made up, where the file had none."""

    def add(self, span: Span, text: str, where: str, report: Report) -> None:
        low, high = span
        if low is not None and high is not None and low > high:
            low, high = high, low
            report.warn(
                "ranges that run backwards", f"{where} runs backwards: read as {low}-{high}."
            )
        try:
            self.rows.append(Row(low, high, text))
        except RollkeeperError as error:
            raise type(error)(f"{where}: {error}") from None

    def add_listed(self, entries: Iterable[tuple[str, str]], report: Report) -> None:
        """Add equally likely rows, each given as where it is and its text."""
        for number, (where, text) in enumerate(entries, 1):
            self.add((number, number), text, where, report)
        self.how = "is equally likely"

    def add_weighted(self, entries: Iterable[tuple[str, str, str]], report: Report) -> None:
        """Add rows given as where each is, its text and its weight."""
        kept, cells = [], [(where, text, plain_dashes(cell)) for where, text, cell in entries]
        marks = _decimal_marks(cell for *_, cell in cells)
        for where, text, cell in cells:
            weight = _weight_among(cell, marks, where, report)
            if weight is None and not text:
                report.left_out(where, cell, "it has no text and no weight")
                continue
            if weight is None:
                has = f"has the weight {quoted(cell)}" if cell else "has no weight"
                report.warn("unreadable weights", f"{where} {has}, so it counts as 1.")
            if weight == 0:
                report.left_out(where, text, "its weight is 0")
            else:
                kept.append((where, text, weight or 1))
        scale = lcm(*(weight.denominator for _, _, weight in kept))
        sizes = [int(weight * scale) for _, _, weight in kept]
        unit = gcd(*sizes) if sum(sizes) > MAX_SIDES else 1
        top = 0
        for (where, text, _), size in zip(kept, sizes, strict=True):
            if top + size // unit > MAX_SIDES:
                raise LimitError(
                    f"{where} takes the weights past the limit of {MAX_SIDES:,} sides: "
                    "use smaller whole numbers."
                )
            self.add((top + 1, top + size // unit), text, where, report)
            top += size // unit
        self.die, self.how = f"1d{top}", "counts by its weight"


def _table(draft: TableDraft, name: str, report: Report) -> Table:
    rows = tuple(draft.rows)
    faces = [row.label for row in rows[:11]]
    if faces == [*"1234567890"] and draft.die.lower() in ("", "d10", "1d10"):
        # The tenth face of a d10 is printed 0.
        rows = (*rows[:9], Row(10, 10, rows[9].text))
    settings = draft.replacement, draft.alias, draft.columns, draft.rolls_again
    why = "no die is stated"
    if draft.die:
        try:
            return Table(name, draft.die, rows, *settings)
        except RollkeeperError:
            why = f"the die {quoted(draft.die)} cannot be rolled"
    open_low, open_high = any(r.low is None for r in rows), any(r.high is None for r in rows)
    die = implied_die(bounds_of(rows), open_low=open_low, open_high=open_high)
    try:
        table = Table(name, die, rows, *settings)
    except LimitError:
        raise LimitError(
            f"{name} needs {die}, past the limit of {MAX_SIDES:,} sides: correct its ranges."
        ) from None
    if draft.how:
        why = f"there are no ranges and each of its {counted(len(rows), 'row')} {draft.how}"
    report.warn("inferred dice", f"{name}: {why}, so {table.die} is inferred from the rows.")
    return table


def _unique(name: str, taken: dict[str, int]) -> str:
    key, free = fold(name), name
    while fold(free) in taken:
        taken[key] += 1
        free = f"{name[: MAX_NAME - 6].rstrip()} {taken[key]}"
    taken[fold(free)] = 1
    return free


def finish(drafts: list[TableDraft], name: str, rename: str, report: Report) -> list[Table]:
    """Tables with a die and a name of their own each."""
    tables = []
    taken: dict[str, int] = {}
    for draft in drafts:
        own = tidy(draft.name)
        wanted = tidy(rename) or own or tidy(name) or "Table"
        final = _unique(wanted[:MAX_NAME].rstrip(), taken)
        if final != wanted and wanted == own:
            why = "too long" if len(wanted) > MAX_NAME else "taken"
            report.warn("renamed tables", f"The name {quoted(own)} is {why}, so it is now {final}.")
        if rename and not draft.alias:
            draft.alias = own[:MAX_NAME].replace("#", " ")
        tables.append(_table(draft, final, report))
    return tables

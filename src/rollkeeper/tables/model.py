"""A roll table and its rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.frozen import frozen
from rollkeeper.tables.die import standard_die, totals_of
from rollkeeper.tables.limits import MAX_BOUND, MAX_NAME, MAX_ROWS, MAX_TEXT
from rollkeeper.text import one_line

INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]|\x1b\\[[0-9;]{0,20}m")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_DASHES = str.maketrans("‐‑‒–—―−－\xa0０１２３４５６７８９＋～．％", "-------- 0123456789+~.%")


def plain_dashes(text: str) -> str:
    """The text with one kind of dash, digit and space, and the same length."""
    return text if text.isascii() else text.translate(_DASHES)


def tidy(text: str) -> str:
    """The text on one line, without controls or soft hyphens."""
    if text.isprintable():
        return " ".join(text.split())
    return one_line(_CONTROLS.sub(" ", INVISIBLE.sub("", text)))


@dataclass(frozen=True, slots=True)
class Row:
    """The totals from `low` to `high` give `text`. None leaves that end open."""

    low: int | None
    high: int | None
    text: str

    def __post_init__(self) -> None:
        low, high = self.low, self.high
        if low is None and high is None:
            raise IllegalError("A row cannot be open at both ends: give it a number.")
        if max(abs(low or 0), abs(high or 0)) > MAX_BOUND:
            raise LimitError(f"A row's numbers may reach {MAX_BOUND:,}: use smaller ones.")
        if low is not None and high is not None and low > high:
            raise IllegalError(f"A row cannot run from {low} down to {high}: swap the numbers.")
        object.__setattr__(self, "text", tidy(self.text))
        if len(self.text) > MAX_TEXT:
            raise LimitError(f"A row may have {MAX_TEXT:,} characters: shorten it.")

    @property
    def label(self) -> str:
        """The range as people write it."""
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


@frozen
class Table:
    """Rows in the order written. Without `replacement`, a drawn row stays out until reset."""

    name: str
    die: str
    rows: tuple[Row, ...]
    replacement: bool = True
    alias: str = field(default="", compare=False)
    """What other files link to it by: its Foundry id, or its note and block, as in Gems#main."""
    columns: tuple[str, ...] = field(default=(), compare=False)
    """The headings of the cells that each row's text was put together from."""
    rolls_again: bool = False
    """A total past the rows is rolled again, at an end that the die itself can pass."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy(self.name))
        object.__setattr__(self, "rows", tuple(self.rows))
        if not 0 < len(self.name) <= MAX_NAME:
            raise IllegalError(f"A table's name has 1 to {MAX_NAME} characters: give another.")
        if not self.rows:
            raise IllegalError(f"{self.name} has no rows: give it at least one.")
        if len(self.rows) > MAX_ROWS:
            raise LimitError(f"A table may have {MAX_ROWS:,} rows: split it.")
        object.__setattr__(self, "die", standard_die(self.die, bounds_of(self.rows)))
        object.__setattr__(self, "rolls_again", self.rolls_again and any(ends_passed(self)))


Find = Callable[[str], Table | None]
"""Gives the table that a link names, or None."""


def find_nothing(name: str) -> None:
    return None


def bounds_of(rows: Iterable[Row]) -> list[int]:
    return [bound for row in rows for bound in (row.low, row.high) if bound is not None]


def ends_passed(table: Table) -> tuple[bool, bool]:
    """Whether the die can roll below every row, and above every row."""
    totals, rows = totals_of(table.die), table.rows
    return (
        all(row.low is not None and totals.lowest < row.low for row in rows),
        all(row.high is not None and totals.highest > row.high for row in rows),
    )


def fold(name: str) -> str:
    """A name without its case and punctuation, so that wild-beasts is Wild Beasts."""
    # A mark is part of its letter, though a regular expression's \w passes over it.
    whole = unicodedata.normalize("NFC", name).casefold()
    kept = (c if unicodedata.category(c)[0] in "LMN" and c != "\ufe0f" else " " for c in whole)
    return " ".join("".join(kept).split()) or name


class Linkable(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def alias(self) -> str: ...


Named = TypeVar("Named", bound=Linkable)


def _link_names(table: Linkable) -> list[str]:
    """What links may call a table, with the surest first."""
    note, _, block = table.alias.rpartition("#")
    return [table.name, f"{note or table.name}#{block}", block] if block else [table.name]


def finder(tables: Iterable[Named]) -> Callable[[str], Named | None]:
    """Find among these tables by name or alias, whatever the case and punctuation."""
    ranked = [(rank, name, each) for each in tables for rank, name in enumerate(_link_names(each))]
    index = {fold(name): each for _, name, each in sorted(ranked, key=lambda entry: -entry[0])}
    return lambda name: index.get(fold(name))

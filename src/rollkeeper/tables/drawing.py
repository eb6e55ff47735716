"""Drawing from a table, as a pure function of a dice source."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rollkeeper.dice import Dice, roll
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.frozen import frozen
from rollkeeper.tables import limits
from rollkeeper.tables.cells import cells_of, labels_of, place_of
from rollkeeper.tables.die import notation, totals_of
from rollkeeper.tables.effects import RowEffect
from rollkeeper.tables.lookup import Reach, merged, reaches
from rollkeeper.tables.marks import InlineDice, Link, marks_in
from rollkeeper.tables.model import Find, Table, find_nothing
from rollkeeper.text import counted

TRIES = 10
"""Rolls of the table's own die, before one die picks among the totals that still give a row."""

_Chain = tuple[tuple[str, int], ...]


@frozen
class DrawnRow:
    table: str
    place: int
    """The row's index in its table's `rows`."""
    total: int
    """The roll with its modifier."""
    text: str
    """With its dice rolled, and each link replaced by what it drew."""
    effects: tuple[RowEffect, ...]
    """Its own and those of the rows that it linked to, in the order of the text."""
    linked: tuple["DrawnRow", ...]


@frozen
class Draw:
    rows: tuple[DrawnRow, ...]
    notes: tuple[str, ...]
    """Sentences about rolls made again and links not followed."""
    drawn: Mapping[str, frozenset[int]]
    """The rows now out of each table without replacement that was drawn from, by its name."""

    @property
    def effects(self) -> tuple[RowEffect, ...]:
        return tuple(effect for row in self.rows for effect in row.effects)


def draw(
    table: Table,
    dice: Dice,
    *,
    modifier: int = 0,
    count: int = 1,
    replacement: bool | None = None,
    drawn: Mapping[str, Collection[int]] | None = None,
    find: Find | None = None,
    total: int | None = None,
) -> Draw:
    """Roll `count` times on a table, and follow the links that `find` knows.

    `replacement` overrules the table's own setting. `drawn` gives the places of the rows that are
    out already, by table name, and counts only for tables drawn without replacement. `total`
    stands in for the first roll and its modifier.
    """
    if not 1 <= count <= limits.MAX_COUNT:
        raise LimitError(f"A draw takes 1 to {limits.MAX_COUNT} rolls: ask for that many.")
    if abs(modifier) > limits.MAX_BOUND:
        raise LimitError(f"A modifier may reach {limits.MAX_BOUND:,}: use a smaller one.")
    drawing = Drawing(table, dice, modifier, replacement, drawn or {}, find or find_nothing)
    for done in range(count):
        if not drawing.roll(None if done else total):
            break
    return drawing.result()


@dataclass
class _Deck:
    table: Table
    reaches: list[Reach]
    depletes: bool
    out: set[int]

    def barred(self, chain: _Chain) -> set[int]:
        # A row cannot come up inside itself. That ends every cycle, and lets "roll twice" work.
        return self.out | {place for name, place in chain if name == self.table.name}

    def can_give(self, modifier: int, chain: _Chain) -> bool:
        totals = totals_of(self.table.die)
        return any(totals.ways(*span) for span in self.left(self.barred(chain), modifier))

    def left(self, barred: Collection[int], modifier: int) -> Iterator[Reach]:
        """The rolls that give each row that can still be drawn."""
        for place, (low, high) in enumerate(self.reaches):
            if place not in barred:
                yield low - modifier, high - modifier


def _nothing_to_draw(deck: _Deck, modifier: int) -> IllegalError:
    name = deck.table.name
    if deck.out.issuperset(range(len(deck.reaches))):
        return IllegalError(f"Every row of {name} has been drawn: put them back first.")
    die = deck.table.die + (f"{modifier:+}" if modifier else "")
    fix = "put the drawn rows back" if deck.out else "correct the table's die"
    return IllegalError(f"{die} reaches no row left in {name}: change the modifier, or {fix}.")


class _CountedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = limits.MAX_DICE_DRAWN

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        self._left -= count
        if self._left < 0:
            raise LimitError(f"One draw may roll {limits.MAX_DICE_DRAWN:,} dice: draw fewer rows.")
        return self._dice.roll(count, sides, purpose)


class Drawing:
    """One draw, made a roll at a time. Its limits hold for all the rolls together."""

    def __init__(
        self,
        table: Table,
        dice: Dice,
        modifier: int,
        replacement: bool | None,
        drawn: Mapping[str, Collection[int]],
        find: Find,
    ) -> None:
        self.dice = _CountedDice(dice)
        self.modifier = modifier
        self.drawn = drawn
        self.find = find
        self.decks: dict[str, _Deck] = {}
        self.first = self.deck(table, replacement)
        self.rolls: list[list[DrawnRow]] = []
        self.notes: dict[str, None] = {}
        self.links = self.rows = 0

    def roll(self, total: int | None = None, ruled: Callable[[int], int] | None = None) -> bool:
        """False if the rows have run out. `total` stands in for the die, and `ruled` changes it."""
        deck, modifier = self.first, self.modifier
        if not deck.can_give(modifier, ()):
            if not self.rolls:
                raise _nothing_to_draw(deck, modifier)
            done = counted(len(self.rolls), "draw")
            self.note(f"{deck.table.name} ran out of rows after {done}.")
            return False
        if total is None:
            total = self._die(deck.table) + modifier
        self.rolls.append(self._rows(deck, ruled(total) if ruled else total, modifier, ()))
        return True

    def result(self) -> Draw:
        out = {name: frozenset(deck.out) for name, deck in self.decks.items() if deck.depletes}
        return Draw(tuple(row for rows in self.rolls for row in rows), tuple(self.notes), out)

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def deck(self, table: Table, replacement: bool | None = None) -> _Deck:
        if table.name not in self.decks:
            depletes = not (table.replacement if replacement is None else replacement)
            out = set(self.drawn.get(table.name, ()) if depletes else ())
            self.decks[table.name] = _Deck(table, reaches(table), depletes, out)
        return self.decks[table.name]

    def _die(self, table: Table, which: str = "the") -> int:
        return roll(notation(table.die), self.dice, purpose=f"{which} roll on {table.name}").total

    def _rows(
        self, deck: _Deck, total: int, modifier: int, chain: _Chain, column: str = ""
    ) -> list[DrawnRow]:
        total, places = self._land(deck, total, modifier, deck.barred(chain))
        self.rows += len(places)
        if self.rows > limits.MAX_ROWS_DRAWN:
            raise LimitError(f"One draw may give {limits.MAX_ROWS_DRAWN:,} rows: draw fewer.")
        if deck.depletes:
            deck.out.update(places)
        return [self._row(deck.table, place, total, chain, column) for place in places]

    def _land(
        self, deck: _Deck, total: int, modifier: int, barred: set[int]
    ) -> tuple[int, list[int]]:
        """Roll again until a total gives rows."""
        table, tries = deck.table, 1
        while True:
            hit = [at for at, (low, high) in enumerate(deck.reaches) if low <= total <= high]
            if places := [place for place in hit if place not in barred]:
                return total, places
            why = "a row that was drawn already" if hit else f"{total}, which has no row"
            self.note(f"{table.name} was rolled again after {why}.")
            if tries < TRIES:
                total = self._die(table, "another") + modifier
            else:
                total = self._among_the_rest(deck, modifier, barred) + modifier
            tries += 1

    def _among_the_rest(self, deck: _Deck, modifier: int, barred: set[int]) -> int:
        """A roll that gives a row, with the same odds as rolling until one does."""
        totals = totals_of(deck.table.die)
        stretches = merged(list(deck.left(barred, modifier)))
        ways = [totals.ways(*stretch) for stretch in stretches]
        (face,) = self.dice.roll(1, sum(ways), f"the rows left in {deck.table.name}")
        at = 0
        while face > ways[at]:
            face -= ways[at]
            at += 1
        return totals.nth(stretches[at][0], face - 1)

    def _row(self, table: Table, place: int, total: int, chain: _Chain, column: str) -> DrawnRow:
        text, at = table.rows[place].text, 0
        if column and (cell := place_of(column, table.columns)) is not None:
            text = cells_of(text, labels_of(table.columns))[cell]
        elif column:
            self.note(f"{table.name} keeps no column {column} apart, so its whole row is given.")
        pieces: list[str] = []
        effects: list[RowEffect] = []
        linked: list[DrawnRow] = []
        for match, mark in marks_in(text):
            words = match[0]
            if isinstance(mark, InlineDice):
                value = self._value(mark.notation, table)
                words = f"{value} ({words})" if mark.bare else str(value)
                words += " " if match["unit"] else ""
            elif isinstance(mark, RowEffect):
                effects.append(mark)
                words = "" if mark.step or mark.is_unspoken else f"({match['words'].strip()})"
            elif isinstance(mark, Link):
                rows, words = self._follow(mark, (*chain, (table.name, place)), table)
                linked += rows
                effects += (effect for row in rows for effect in row.effects)
            pieces += [text[at : match.start()], words]
            at = match.end()
        text = " ".join(("".join(pieces) + text[at:]).split())
        return DrawnRow(table.name, place, total, text, tuple(effects), tuple(linked))

    def _value(self, dice: str, table: Table) -> int:
        return roll(dice, self.dice, purpose=f"a row of {table.name}").total

    def _follow(self, link: Link, chain: _Chain, source: Table) -> tuple[list[DrawnRow], str]:
        table = link.target(self.find)
        if table is None:
            name = link.name or link.alias
            self.note(f"{source.name} links to {name}, and there is no such table.")
            return [], name
        if len(chain) >= limits.MAX_DEPTH:
            self.note(f"{table.name} was not drawn: tables nest {limits.MAX_DEPTH} deep at most.")
            return [], table.name
        rows: list[DrawnRow] = []
        times = self._value(link.times, source)
        for _ in range(times):
            self.links += 1
            if self.links > limits.MAX_LINKS:
                self.note(f"One draw follows {limits.MAX_LINKS} links, so the rest were not drawn.")
                break
            if not (deck := self.deck(table)).can_give(0, chain):
                circular = any(name == table.name for name, _ in chain)
                why = "the links form a cycle" if circular else "no row of it can come up"
                self.note(f"The link from {source.name} to {table.name} stops, because {why}.")
                break
            rows += self._rows(deck, self._die(table), 0, chain, link.column)
        nothing = times <= 0 or (rows and link.column)
        return rows, "; ".join(row.text for row in rows) or ("nothing" if nothing else table.name)

"""Loading and saving roll tables as records."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property

from rollkeeper.dice.modifiers import with_explosions_spelt
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import pick
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import RollTable, TablePage
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.tables import Draw, Row, Table
from rollkeeper.tables.drawing import DrawnRow
from rollkeeper.tables.effects import RowEffect
from rollkeeper.tables.marks import Link, Mark, links_in, without
from rollkeeper.tables.model import finder
from rollkeeper.text import sentence
from rollkeeper.wording import command, if_typed

PAGE = 100
HOW_TO_ADD = if_typed("table import or ") + command("table-add")
_KEPT = ("name", "die", "replacement", "alias", "columns", "rolls_again")


def ended(words: str) -> str:
    """Punctuate a line that ends with a row's text, which may be empty or end in an effect."""
    return words if words.endswith((")", "}")) else sentence(words.removesuffix(": "))


def pick_table(state: State, seat: Seat, name: str) -> RollTable:
    fix = "add one with " + HOW_TO_ADD if seat.gm else "none is shared with players"
    return pick(name, visibility.tables(state, seat), lambda each: each.name, "table", fix)


@frozen
class Opened:
    """A table with the pages that hold its rows."""

    record: RollTable
    pages: tuple[TablePage, ...]
    table: Table

    def starts(self) -> Iterator[tuple[int, TablePage]]:
        """Each page, with the index of its first row."""
        start = 0
        for page in self.pages:
            yield start, page
            start += len(page.rows)

    @property
    def drawn(self) -> set[int]:
        return {start + at for start, page in self.starts() for at in page.drawn}

    @property
    def unseen(self) -> set[int]:
        return {start + at for start, page in self.starts() for at in page.unseen}

    def drawn_for(self, seat: Seat) -> set[int]:
        """The rows that the seat knows to have been drawn."""
        return self.drawn if seat.gm else self.drawn - self.unseen


def for_players(state: State, rows: Iterable[Row], *, starts: bool = False) -> tuple[Row, ...]:
    """Strip links to unshared tables and, unless `starts`, those that start or tick something."""
    shared = cache(lambda: finder(visibility.tables(state, visibility.ONLOOKER)))

    def is_secret(mark: Mark) -> bool:
        if isinstance(mark, Link):
            return mark.target(shared()) is None
        return not starts and isinstance(mark, RowEffect) and mark.is_unspoken

    texts = ((row, without(row.text, is_secret)) for row in rows)
    return tuple(row if text is row.text else replace(row, text=text) for row, text in texts)


def open_table(state: State, record: RollTable) -> Opened:
    pages = tuple(state.get(TablePage, each) for each in record.pages)
    rows = tuple(Row(*row) for page in pages for row in page.rows)
    rows = rows if state.known_to is None else for_players(state, rows)
    kept = {key: getattr(record, key) for key in _KEPT}
    # A saved die multiplies only with *, and older ones may explode with a bare x5.
    kept["die"] = with_explosions_spelt(record.die)
    return Opened(record, pages, Table(rows=rows, **kept))


def _add_pages(state: Draft, rows: Iterable[Row]) -> tuple[int, ...]:
    plain = tuple((row.low, row.high, row.text) for row in rows)
    runs = (plain[at : at + PAGE] for at in range(0, len(plain), PAGE))
    return tuple(state.add(TablePage, rows=run).id for run in runs)


def _remove_pages(state: Draft, record: RollTable) -> None:
    for each in record.pages:
        state.remove(state.get(TablePage, each))


def keep(state: Draft, table: Table, over: RollTable | None = None) -> RollTable:
    """Store a table, as a new one or in place of another's rows."""
    fields = {key: getattr(table, key) for key in _KEPT}
    fields |= {"size": len(table.rows), "pages": _add_pages(state, table.rows)}
    if over is None:
        return state.add(RollTable, **fields)
    _remove_pages(state, over)
    return state.update(over, **fields)


def discard(state: Draft, record: RollTable) -> None:
    _remove_pages(state, record)
    state.remove(record)


def splice(state: Draft, opened: Opened, place: int, old: int, row: Row | None) -> RollTable:
    """Replace `old` rows (0 or 1) at index `place` with `row`, or with nothing."""
    start, page = next(each for each in reversed([*opened.starts()]) if each[0] <= place)
    at, new = place - start, [(row.low, row.high, row.text)] if row else []
    rows = (*page.rows[:at], *new, *page.rows[at + old :])
    grown = len(new) - old
    drawn, unseen = (
        tuple(n + grown * (n >= at) for n in places if n != at or row)
        for places in (page.drawn, page.unseen)
    )
    record = opened.record
    if rows:
        state.update(page, rows=rows, drawn=drawn, unseen=unseen)
    else:
        state.remove(page)
    pages = tuple(each for each in record.pages if rows or each != page.id)
    return state.update(record, pages=pages, size=record.size + grown)


def mark_drawn(
    state: Draft, opened: Opened, places: Collection[int], *, secretly: bool = False
) -> None:
    """Mark exactly these rows as drawn. `secretly` applies only to the newly drawn ones."""
    for start, page in opened.starts():
        drawn = tuple(at for at in range(len(page.rows)) if start + at in places)
        unseen = tuple(at for at in drawn if (at in page.unseen if at in page.drawn else secretly))
        if drawn != page.drawn:
            state.update(page, drawn=drawn, unseen=unseen)


class Reach:
    """The tables that one draw may follow links to. Each is read only when it is named."""

    def __init__(self, state: State, seat: Seat, *, unnamed: bool = False) -> None:
        """With `unnamed`, dice and notes call an unshared table by its id, to hide its name."""
        self._state, self._seat, self._unnamed = state, seat, unnamed
        self._by_id: dict[int, Opened] = {}
        self._whole: dict[str, tuple[Row, ...]] = {}
        self.drawn: dict[str, set[int]] = {}

    def open(self, record: RollTable) -> Opened:
        if record.id not in self._by_id:
            opened = open_table(self._state, record)
            if self._unnamed and not record.shared:
                opened = replace(opened, table=replace(opened.table, name=f"table #{record.id}"))
            if not self._seat.gm:
                self._whole[record.name] = rows = opened.table.rows
                table = replace(opened.table, rows=for_players(self._state, rows, starts=True))
                opened = replace(opened, table=table)
            self._by_id[record.id] = opened
            self.drawn[opened.table.name] = opened.drawn
        return self._by_id[record.id]

    @cached_property
    def _record(self) -> Callable[[str], RollTable | None]:
        return finder(visibility.tables(self._state, self._seat))

    def find(self, name: str) -> Table | None:
        record = self._record(name)
        return self.open(record).table if record else None

    @property
    def all_shared(self) -> bool:
        return all(each.record.shared for each in self._by_id.values())

    def passed_over(self, rows: Iterable[DrawnRow]) -> Iterator[Link]:
        """The links in these rows that a player's draw could not follow."""
        for row in rows if self._whole else ():
            links = links_in(self._whole[row.table][row.place].text)
            yield from (link for link in links if link.target(self._record) is None)
            yield from self.passed_over(row.linked)

    def remember(self, scene: Scene, draw: Draw) -> None:
        """Save which rows were drawn from tables without replacement."""
        scene.rely_on("rows", [row.text for row in draw.rows])
        secretly = scene.narration.secret or scene.narration.secrecy != "open"
        for opened in self._by_id.values():
            if not opened.record.replacement and opened.table.name in draw.drawn:
                mark_drawn(scene.state, opened, draw.drawn[opened.table.name], secretly=secretly)
                if opened.unseen:
                    # Hide the dice, since a reroll would reveal a row that was drawn in secret.
                    scene.keep_secret()

"""Keeping rows pointed at a table, a clock or a prepared encounter when it is renamed."""

from collections.abc import Callable

from rollkeeper.engine.actions.fields import whole
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.model.clocks import Clock
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import fold
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import TablePage
from rollkeeper.tables.effects import RowEffect
from rollkeeper.tables.limits import MAX_TEXT
from rollkeeper.tables.marks import Mark, rewritten


def ticked_by(state: State, effect: RowEffect) -> tuple[Clock, int] | None:
    """The clock and the steps. The number may come before the name or after, or be part of it."""
    # A player may have given a clock the name of a secret one, which the row still means.
    clocks = {fold(c.name): c for c in sorted(state.all(Clock), key=lambda c: c.secret)}
    stem, _, last = effect.name.rpartition(" ")
    readings = (
        (f"{effect.amount} {effect.name}", 1),
        (effect.name, whole(effect.amount)),
        (stem, whole(last)),
    )
    for name, steps in readings:
        if steps is not None and (clock := clocks.get(fold(name))):
            return clock, steps
    return None


def rewrite_rows(state: Draft, rewrite: Callable[[str], str]) -> None:
    for page in state.all(TablePage):
        rows = tuple((low, high, rewrite(words)) for low, high, words in page.rows)
        if rows != page.rows:
            if any(len(words) > MAX_TEXT for _, _, words in rows):
                raise LimitError(
                    f"That takes a row that links here past {MAX_TEXT:,} characters: "
                    "choose a shorter name."
                )
            state.update(page, rows=rows)


def follow_rename(state: Draft, record: Clock | PreparedEncounter, name: str) -> None:
    """Call it while the record still has its old name."""

    def words_for(effect: RowEffect) -> str | None:
        if effect.kind == "start" and isinstance(record, PreparedEncounter):
            return f"start {name}" if fold(effect.name) == fold(record.name) else None
        if effect.kind == "tick" and (found := ticked_by(state, effect)) and found[0] == record:
            return f"tick {name}" if found[1] == 1 else f"tick {found[1]} {name}"
        return None

    def renamed(mark: Mark) -> str | None:
        words = words_for(mark) if isinstance(mark, RowEffect) else None
        if words and {"{", "}"} & set(name):
            raise IllegalError("A table's row names it, and cannot hold braces: leave them out.")
        return words and f"{{{words}}}"

    rewrite_rows(state, lambda text: rewritten(text, renamed))

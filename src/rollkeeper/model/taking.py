"""Logging whom players have taken. Seats are outside the log, and stances depend on it."""

from collections.abc import Iterable
from datetime import UTC, datetime

from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import Entry, Line
from rollkeeper.model.records import Combatant, State, Taken
from rollkeeper.model.sides import turned_words, would_turn


def taking(
    state: State, combatants: Iterable[int], tops: tuple[int, int]
) -> tuple[Entry, Draft] | None:
    """What to log, if anything. Those who are the players' by their kind need no record."""
    unnoted = sorted(set(combatants) - {each.combatant for each in state.all(Taken)})
    taken = [who for n in unnoted if (who := state.maybe(Combatant, n)) and who.role == "either"]
    if not taken:
        return None
    draft = Draft(state)
    for who in taken:
        draft.add(Taken, combatant=who.id)
    told = turned_words(state, draft) if any(would_turn(state, who) for who in taken) else []
    undo_top, redo_top = tops
    entry = Entry(
        number=state.number + 1, time=datetime.now(UTC).isoformat(timespec="seconds"),
        verb="take", arguments={}, seat="", by="Rollkeeper", audience=(),
        adventure=state.play.adventure, lines=tuple(Line(words, "prompt", "") for words in told),
        result={}, changes=draft.changes(), undo_top=undo_top, redo_top=redo_top,
        last_id=draft.last_id,
    )  # fmt: skip
    return entry, draft

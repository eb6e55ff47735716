"""Recent play as it stands, with undone actions left out and overrulings applied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rollkeeper.frozen import frozen
from rollkeeper.model.codec import DamagedError
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import Change, Entry
from rollkeeper.model.records import State
from rollkeeper.storage.store import Store

_RUN = 200


@dataclass
class Move:
    """One action, with what has become of it."""

    versions: list[Entry]
    """As it was logged, and then as each overruling revised it."""
    overrulings: list[Entry] = field(default_factory=list)
    """The overrulings that target this action."""
    amends: int | None = None
    """For a format 2 overruling, which is saved as a difference: the entry that it amends."""

    @property
    def entry(self) -> Entry:
        return self.versions[-1]


@frozen
class Timeline:
    start: State
    moves: Sequence[Move]
    """Their changes lead from the start to the present."""


def _standing_since(store: Store, first: int, latest: int) -> list[Entry]:
    """The moves that are not undone, from `first` or the earliest entry that they revise."""
    newest_first, found = store.entries(1, latest, newest_first=True), list[Entry]()
    while latest >= first:
        run = list(islice(newest_first, min(_RUN, latest - first + 1)))
        latest -= len(run)
        for standing in store.standings(run):
            entry = standing.entry
            if not standing.undone and entry.is_move:
                found.append(entry)
                reached = (each.number for each in entry.revised)
                first = min(first, entry.target or first, *reached)
    return found[::-1]


def kept_in_memory(state: State, changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if not state.game.kinds[change.kind].on_demand]


def timeline(store: Store, present: State, first: int, *, whole: bool = True) -> Timeline:
    """The timeline from entry `first`. Unless `whole`, notes and tables are not rewound."""
    history, past = _standing_since(store, first, present.number), Draft(present)
    for entry in reversed(history):
        past.apply(entry.backwards() if whole else kept_in_memory(past, entry.backwards()))
    try:
        return Timeline(past.frozen(present.number), _moves(history))
    except KeyError as gone:
        raise DamagedError(f"an entry revises entry {gone}, which does not stand") from None


def _moves(history: Iterable[Entry]) -> list[Move]:
    moves: dict[int, Move] = {}
    roots: dict[int, int] = {}
    for entry in history:
        root = roots[entry.number] = roots[entry.target] if entry.target else entry.number
        if not entry.revised:
            moves[entry.number] = Move([entry], amends=root if entry.target else None)
        if entry.target:
            moves[root].overrulings.append(entry)
        for version in entry.revised:
            moves[version.number].versions.append(version)
        for number in entry.taken_back:
            del moves[number]
    return list(moves.values())

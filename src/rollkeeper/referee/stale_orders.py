"""Orders that were chosen a while ago, as in an open form, and would now do something else."""

from contextlib import suppress

from rollkeeper.dice import GivenDice
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.errors import IllegalError, RollkeeperError
from rollkeeper.model.condition import turn_as_seen
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import FURTHEST_BACK
from rollkeeper.model.records import State
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store


class _Noting(Mode):
    def __init__(self) -> None:
        self.facts: dict[str, object] = {}

    def rely_on(self, key: str, value: object) -> None:
        self.facts.setdefault(key, value)


def _facts(store: Store, state: State, seat: Seat, action: Action) -> dict[str, object]:
    """What it relies on before its first die, as far as the seat knows."""
    if action.passes_time:
        acting = turn_as_seen(state, gm=seat.gm)
        return {"turn": (state.play.round, acting and acting.id)}
    mode, given = _Noting(), {key: value for key, value in action.given.items() if key != "faces"}
    with suppress(RollkeeperError):
        Referee(store, GivenDice([]), mode=mode).consult(type(action)(given), seat, state)
    return mode.facts


def check_as_chosen(store: Store, seat: Seat, chosen: Action, action: Action, seen: int) -> None:
    """`chosen` has the names as they were after entry `seen`, and `action` as they are now."""
    state = store.state()
    if seen >= state.number:
        return
    past = Draft(state)
    first = max(seen, state.number - FURTHEST_BACK) + 1
    for entry in store.entries(first, state.number, newest_first=True):
        past.apply(entry.backwards())
    then, now = _facts(store, past, seat, chosen), _facts(store, state, seat, action)
    if any(then[key] != now[key] for key in then.keys() & now.keys()):
        raise IllegalError(
            "Play has moved on, and that would not do what it would have when you chose it: read "
            "what has happened, and confirm again if you still mean it.",
            field="anyway",
        )

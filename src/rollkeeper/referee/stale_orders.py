"""Orders that were chosen a while ago, as in an open form, and would now do something else."""

from collections.abc import Sequence
from contextlib import suppress

from rollkeeper.dice import GivenDice
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.engine.scene.recording_dice import read_faces
from rollkeeper.errors import IllegalError, RollkeeperError
from rollkeeper.model.condition import turn_as_seen
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import FURTHEST_BACK
from rollkeeper.model.records import State
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store

_Facts = dict[str | int, object]


class _Noting(Mode):
    def __init__(self) -> None:
        self.facts: _Facts = {}

    def rely_on(self, key: str, value: object) -> None:
        self.facts.setdefault(key, value)


class _NotedDice(GivenDice):
    """Notes which dice each face is taken for."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__(faces)
        self.facts: _Facts = {}

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        first, faces = self.used, super().roll(count, sides, purpose)
        self.facts[first] = count, sides
        return faces


def _facts(store: Store, state: State, seat: Seat, action: Action, faces: list[int]) -> _Facts:
    """What it relies on until the faces run out, as far as the seat knows."""
    mode, dice = _Noting(), _NotedDice(faces)
    given = {key: value for key, value in action.given.items() if key != "faces"}
    if faces or not action.passes_time:
        with suppress(RollkeeperError):
            Referee(store, dice, mode=mode).consult(type(action)(given), seat, state)
    if action.passes_time:
        acting = turn_as_seen(state, gm=seat.gm)
        return dice.facts | {"turn": (state.play.round, acting and acting.id)}
    return dice.facts | mode.facts


def check_as_chosen(store: Store, seat: Seat, chosen: Action, action: Action, seen: int) -> None:
    """`chosen` has the names as they were after entry `seen`, and `action` as they are now."""
    state = store.state()
    if seen >= state.number:
        return
    past = Draft(state)
    first = max(seen, state.number - FURTHEST_BACK) + 1
    for entry in store.entries(first, state.number, newest_first=True):
        past.apply(entry.backwards())
    faces, _ = read_faces(action.given.get("faces") or "")
    then, now = _facts(store, past, seat, chosen, faces), _facts(store, state, seat, action, faces)
    if any(then[key] != now[key] for key in then.keys() & now.keys()):
        raise IllegalError(
            "Play has moved on, and that would not do what it would have when you chose it: read "
            "what has happened, and confirm again if you still mean it.",
            field="anyway",
        )

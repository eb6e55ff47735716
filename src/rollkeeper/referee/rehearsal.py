"""Trying an action as far as its first die, to learn beforehand whether it would be refused.

Front ends use this to offer only what is allowed, without repeating any rule.
"""

from collections.abc import Callable

from rollkeeper.dice import GivenDice
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.errors import HiddenOddsError, LimitError, NeedsDiceError, RollkeeperError
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.draft import Draft
from rollkeeper.model.records import State
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store

_SECONDS = 0.01
"""Long odds and simulations get no further than their checks."""


@frozen
class Rehearsal:
    store: Store | None
    state: State
    seat: Seat
    drafting: Callable[[State], Draft] = Draft

    def refusal(self, verb: str, given: Json) -> RollkeeperError | None:
        """The error that the action would raise, if any. Nothing is rolled, revealed or saved."""
        referee = Referee(self.store, GivenDice([]), _SECONDS, brief=True, drafting=self.drafting)
        action = None
        try:
            action = action_for(verb, self.state.game)(given)
            referee.consult(action, self.seat, self.state)
        except (NeedsDiceError, HiddenOddsError):
            return None
        except RollkeeperError as refusal:
            hurried = action and not action.saves and isinstance(refusal, LimitError)
            return None if hurried else refusal
        return None

    def allows(self, verb: str, given: Json) -> bool:
        return self.refusal(verb, given) is None

"""The campaign as players know it.

Their sheets, odds and offers are worked out from a state that lacks the game master's secrets, so
no rule of any game can give one away in them.
"""

from collections.abc import Hashable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, NoReturn, cast

from rollkeeper.errors import HiddenOddsError
from rollkeeper.frozen import changed
from rollkeeper.model.clocks import Clock
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Combatant, Effect, Item, Record, Stance, State
from rollkeeper.model.sides import side_of, stance_of
from rollkeeper.seats.visibility import Seat, controls

_FULL = 4 * 10**9
"""A masked foe's full health: so large that no odds predict their fall."""
_LOST = {"unhurt": 0, "hurt": _FULL // 4, "badly hurt": 3 * _FULL // 4, "down": _FULL}
_ALWAYS_KNOWN = ("id", "name", "side", "hidden", "departed", "portrait")


class _Unknown:
    """In place of a number that players have not seen. Any use of it refuses the odds."""

    def _refuse(self, *_: object) -> NoReturn:
        raise HiddenOddsError

    __bool__ = __index__ = __float__ = __neg__ = __str__ = __format__ = __iter__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = _refuse
    __floordiv__ = __rfloordiv__ = __truediv__ = __rtruediv__ = __mod__ = __rmod__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __getitem__ = __len__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else HiddenOddsError


@cache
def _usual_fields(kind: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for field in fields(kind):
        usual = _Unknown() if field.default_factory is MISSING else field.default_factory()
        found[field.name] = usual if field.default is MISSING else field.default
    return found


def has_secret_numbers(state: State, who: Combatant) -> bool:
    """Whether their totals, rank and dice are for the game master and their own player alone."""
    return not state.rules.foe_numbers and stance_of(state, who) != "party"


def is_only_a_name(state: State, who: Combatant) -> bool:
    return not state.rules.foe_numbers and stance_of(state, who) == "neutral"


def stance_as_seen(state: State, who: Combatant) -> Stance:
    """Their stance as players see it. While the whole party is hidden, default foes are "alone"."""
    stance = stance_of(state, who)
    if state.known_to is None or stance != "foes" or side_of(who) in state.play.stances:
        return stance

    def party_in_view() -> bool:
        everyone = state.all(Combatant) + state.departed()
        return any(stance_of(state, each) == "party" and not each.hidden for each in everyone)

    return stance if state.derived(stance_as_seen, party_in_view) else "alone"


def health_word(state: State, who: Combatant) -> str:
    """Their health in a word. `who` may be an earlier version of the record."""
    left = who.health - who.temporary
    if left <= 0 or (who is state.now(who) and is_down(state, who)):
        return "down"
    if left >= who.max_health:
        return "unhurt"
    return "hurt" if 2 * left > who.max_health else "badly hurt"


def health_as_seen(state: State, who: Combatant) -> str:
    """The word that every player gets. Of a neutral they see only whether they are down."""
    word = health_word(state, who)
    return "" if word != "down" and is_only_a_name(state, who) else word


def is_masked(who: Combatant) -> bool:
    return who.max_health == _FULL


def _masked(state: State, who: Combatant) -> Combatant:
    """A copy with default or unknown values, except for what players have seen."""
    plain = {name: getattr(who, name) for name in (*_ALWAYS_KNOWN, *who.plain_to_see)}
    health = {
        "health": _FULL if who.health > 0 else 0,
        "max_health": _FULL,
        "temporary": _LOST.get(health_as_seen(state, who), 0),
    }
    return changed(who, **_usual_fields(cast(Hashable, type(who))) | plain | who.shown | health)


def _without_secrets(state: State, own: frozenset[int]) -> State:
    everyone = state.all(Combatant) + state.departed()
    masked = {who.id for who in everyone if who.id not in own and has_secret_numbers(state, who)}
    records: dict[int, Record] = {}
    for key, record in state.loaded.items():
        if isinstance(record, Combatant) and key in masked:
            records[key] = _masked(state, record)
        elif isinstance(record, Combatant):
            records[key] = changed(record, gm_notes="") if record.gm_notes else record
        elif not (
            (isinstance(record, Item) and record.owner in masked)
            or (isinstance(record, Effect | Clock) and record.secret)
        ):
            records[key] = record
    found = state.with_records(records)
    found.known_to = own
    return found


def known(state: State, seat: Seat) -> State:
    """The state as far as the seat knows it. Nothing may be saved from it."""
    if seat.gm or state.known_to is not None:
        return state

    def for_seat() -> State:
        everyone = state.all(Combatant) + state.departed()
        own = frozenset(
            c.id for c in everyone if controls(seat, c) and has_secret_numbers(state, c)
        )
        # Most players know the same, so they share one state and its cached values.
        return state.derived((_without_secrets, own), lambda: _without_secrets(state, own))

    return state.derived((known, seat.plays), for_seat)

"""Names that were chosen a while ago, as in an open form, and may since have lost their bearers.

Left as they are, they would be matched as the start of someone else's name.
"""

from collections.abc import Iterable, Mapping
from types import UnionType

from rollkeeper.engine.actions.action import Action
from rollkeeper.errors import UnknownError
from rollkeeper.model.clocks import Clock
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import Entry
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Item, State
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat

_PEOPLE = ("combatant", "listener", "voice", "reply")
_TELLING = {"name", "hidden", "owner"}


def _as_they_were(state: State, since: Iterable[Entry], kind: type | UnionType) -> dict[int, Json]:
    """The telling fields, before these entries, of each such record whose have changed."""
    earliest: dict[int, Json | None] = {}
    for change in (each for entry in since for each in entry.changes):
        if not issubclass(state.game.kinds[change.kind], kind):
            continue
        if change.before is None:
            earliest.setdefault(change.id, None)
        elif (known := earliest.get(change.id, {})) is not None and _TELLING & change.before.keys():
            earliest[change.id] = change.before | known
    now = state.loaded
    return {
        key: {"name": ""} | (vars(now[key]) if key in now else {}) | fields
        for key, fields in earliest.items()
        if fields is not None
    }


def brought_up_to_date(
    kind: type[Action],
    given: Mapping[str, object],
    state: State,
    seat: Seat,
    since: Iterable[Entry],
) -> Json:
    """Follow each whole name through a rename, and refuse one that has left or changed hands."""
    since = list(since)
    were, typed = _as_they_were(state, since, Combatant | Item), set(map(str, given.values()))
    named = [who for name in typed for who in state.named(name)]
    renamed = (state.maybe(Combatant, key) for key, was in were.items() if was["name"] in typed)
    named += filter(None, renamed)
    owners = {None, *(who.id for who in named if visibility.controls(seat, who))}
    people: dict[str, str | None] = {}
    items: dict[str, str | None] = {}
    for key, was in were.items():
        if "owner" not in was and (seat.gm or not was.get("hidden")):
            who = state.maybe(Combatant, key)
            people[fold(was["name"])] = who.name if who and (seat.gm or not who.hidden) else None
        elif was.get("owner", 0) in owners:
            # Piles are split and joined, so any item of that name will do.
            own = [each for each in state.all(Item) if each.owner == was["owner"]]
            heirs = [i for i in own if i.name == was["name"]] or [i for i in own if i.id == key]
            items[fold(was["name"])] = heirs[0].name if heirs else None

    clocks = {
        fold(was["name"]): clock.name if (clock := state.maybe(Clock, key)) else None
        for key, was in (_as_they_were(state, since, Clock).items() if seat.gm else ())
    }
    borne = {fold(who.name) for who in visibility.combatants(state, seat)}

    def now(key: str, value: object) -> object:
        names = kind.fields[key].names if key in kind.fields else None
        changed = (
            people if names in _PEOPLE else {"item": items, "clock": clocks}.get(str(names), {})
        )
        if isinstance(value, list):
            return [now(key, each) for each in value]
        if not isinstance(value, str) or fold(value) not in changed:
            return value
        if (name := changed[fold(value)]) is None:
            raise UnknownError(f"{value} is not there any more: choose again.", field=key)
        # An open form's lists are kept fresh, so this may be either bearer of the name.
        if changed is people and fold(name) != fold(value) and fold(value) in borne:
            raise UnknownError(f"{value} now names someone else: begin that again.", field=key)
        return name

    return {key: now(key, value) for key, value in given.items()}

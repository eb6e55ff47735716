"""Profiles: a combatant with their gear and effects, but no name, health or expiry rounds.

Identical combatants share one profile, and so share its memoised steps.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import msgspec

from rollkeeper.forecasting.branches import Branch
from rollkeeper.frozen import changed
from rollkeeper.model.records import Combatant, Effect, Record, State

UNHURT = 10**9
"""Every profile's health. A step's damage is how far it falls below this."""
TIMERS = 10**9
"""Placeholder for a timed effect's last round: TIMERS for the first, TIMERS + 1 for the next."""
_STRIDE = 10_000
_REFERENCES = ("id", "owner", "item")


def id_of(slot: int) -> int:
    """It is above any id of the campaign's."""
    return 10**8 + slot * _STRIDE


def _renumbered(record: Record, ids: dict[int, int], **fields: Any) -> Any:
    for name in _REFERENCES:
        if old := getattr(record, name, None):
            fields[name] = ids.get(old)
    return changed(record, **fields)


@dataclass(eq=False)
class Profile:
    records: tuple[Record, ...]
    """The combatant, their gear and their effects, with the ids of slot 0."""
    preferences: tuple[str, ...]
    dead: bool
    quiet: bool = False
    """True once a new round is known not to change it."""
    mortal: bool = False
    """True once it is known that nothing follows its fall."""
    turns: dict["Profile", Branch] = field(default_factory=lambda: defaultdict(Branch))
    """Keyed by the foe."""
    steps: dict[Hashable, Branch] = field(default_factory=lambda: defaultdict(Branch))
    """Its other steps, keyed by what else they depend on."""
    _placed: dict[tuple[int, int], dict[int, Record]] = field(default_factory=dict)

    def at(self, slot: int, own_id: int) -> dict[int, Record]:
        """Its records, with the combatant under `own_id` and the rest under the slot's ids."""
        if (slot, own_id) not in self._placed:
            ids = {each.id: each.id + slot * _STRIDE for each in self.records} | {id_of(0): own_id}
            self._placed[slot, own_id] = {ids[r.id]: _renumbered(r, ids) for r in self.records}
        return self._placed[slot, own_id]


def timed(records: dict[int, Record], last_rounds: Sequence[int]) -> dict[int, Record]:
    """A profile's records, with these last rounds for its timed effects."""
    if not last_rounds:
        return records
    return records | {
        key: changed(each, last_round=last_rounds[each.last_round - TIMERS])
        for key, each in records.items()
        if isinstance(each, Effect) and each.last_round is not None
    }


class Profiles:
    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Profile] = {}

    def read(
        self, state: State, who: Combatant, preferences: tuple[str, ...]
    ) -> tuple[Profile, tuple[int, ...]]:
        """Someone's profile, and the last round of each of its timed effects."""
        gear = sorted(state.items(who), key=attrgetter("name"))
        effects = sorted(state.effects(who), key=attrgetter("kind", "name"))
        ids = {each.id: id_of(0) + place for place, each in enumerate([who, *gear, *effects])}
        records = [_renumbered(who, ids, name="", health=UNHURT, temporary=0)]
        records += [_renumbered(item, ids) for item in gear]
        timers: list[int] = []
        for effect in effects:
            timer = None if effect.last_round is None else TIMERS + len(timers)
            timers += [] if effect.last_round is None else [effect.last_round]
            records.append(_renumbered(effect, ids, cause="", last_round=timer))
        key = (type(who), preferences, msgspec.json.encode(records))
        if key not in self._known:
            dead = any(effect.kind == "dead" for effect in effects)
            self._known[key] = Profile(tuple(records), preferences, dead)
        return self._known[key], tuple(timers)

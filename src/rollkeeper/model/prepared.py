"""Prepared encounters: their records, and their lines as combatants."""

from collections.abc import Sequence
from typing import ClassVar

from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.codec import DamagedError, Json, decode, encode
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import fold, pick
from rollkeeper.model.records import Combatant, Item, Record, State


@frozen_kw
class PreparedEncounter(Record, saved_as="encounter"):
    """An encounter that is not in play yet. Only the game master sees it."""

    name: str
    notes: str = ""
    lines: tuple[int, ...] = ()
    entered: tuple[int, ...] = ()
    """The combatants who came in when it last started."""


@frozen_kw
class PreparedLine(Record, saved_as="line"):
    """`count` identical combatants, kept as JSON so that no rule in play can find them."""

    count: int
    combatant: Json
    gear: tuple[Json, ...] = ()
    dice: str = ""
    """If set, how many enter is rolled at each start, and `count` is the mean, rounded."""

    on_demand: ClassVar[bool] = True


@frozen
class Cast:
    """Prepared lines as one combatant each, with their gear, in a state of their own."""

    state: Draft
    counts: dict[int, int]
    """By the combatant's id, which is also their line's."""
    dice: dict[int, str]

    @property
    def members(self) -> list[Combatant]:
        return self.state.all(Combatant)

    def amount(self, who: Combatant) -> int | str:
        return self.dice.get(who.id) or self.counts[who.id]

    def label(self, who: Combatant) -> str:
        return who.name if self.amount(who) == 1 else f"{who.name} ×{self.amount(who)}"


def find_encounter(state: State, name: str) -> PreparedEncounter:
    every = state.all(PreparedEncounter)
    return pick(name, every, lambda each: each.name, "prepared encounter", "prepare one first")


def namesake(state: State, name: str) -> PreparedEncounter | None:
    return next((e for e in state.all(PreparedEncounter) if fold(e.name) == fold(name)), None)


def lines_of(state: State, encounter: PreparedEncounter) -> list[PreparedLine]:
    return [state.get(PreparedLine, each) for each in encounter.lines]


def saved(record: Record) -> Json:
    """A combatant or an item as the JSON that a PreparedLine stores."""
    fields = {k: v for k, v in encode(record).items() if k not in ("id", "owner")}
    return {"kind": record.saved_as, "fields": fields}


def _restored(state: State, kept: Json, base: type[Record], **own: int) -> Record:
    kind = state.game.kinds.get(str(kept.get("kind")), Record)
    if not (issubclass(kind, base) and isinstance(kept.get("fields"), dict)):
        raise DamagedError("a prepared encounter holds no known kind of record")
    return decode(kind, kept["fields"] | own)


def cast_of(state: State, lines: Sequence[PreparedLine]) -> Cast:
    records: dict[int, Record] = {0: state.play}
    last_id = state.last_id
    for line in lines:
        records[line.id] = _restored(state, line.combatant, Combatant, id=line.id)
        for item in line.gear:
            last_id += 1
            records[last_id] = _restored(state, item, Item, id=last_id, owner=line.id)
    stage = Draft(State(records, state.number, last_id))
    return Cast(stage, {line.id: line.count for line in lines}, {n.id: n.dice for n in lines})


def cast_in(state: State, encounter: PreparedEncounter) -> Cast:
    return cast_of(state, lines_of(state, encounter))


def models(state: State) -> dict[str, tuple[Cast | None, Combatant]]:
    """Everyone who can be copied, by a unique name. The cast is None for those in play."""
    return dict(state.derived(models, lambda: _models(state)))


def _models(state: State) -> dict[str, tuple[Cast | None, Combatant]]:
    found: dict[str, tuple[Cast | None, Combatant]] = {}
    for encounter in state.all(PreparedEncounter):
        cast = cast_in(state, encounter)
        found |= {f"{who.name} in {encounter.name}": (cast, who) for who in cast.members}
    return found | {who.name: (None, who) for who in state.all(Combatant)}

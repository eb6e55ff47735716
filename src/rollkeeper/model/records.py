"""The records that every game has, and the state that holds them.

They share a file because each reads the other. The records' fields are the saved format.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import field
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar, Literal, Protocol, Self, TypeVar

from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.codec import DamagedError, Json
from rollkeeper.model.entry import Throw
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import CommonRules, H, read_rules
from rollkeeper.model.installed_games import NO_GAME, find_game
from rollkeeper.model.names import fold, unnumbered
from rollkeeper.model.sheet_parts import Shortcut, Stat, Tile

Secrecy = Literal["open", "secret", "blind"]
"""Who sees a roll: everyone, the roller and the game master, or the game master alone."""
Span = Literal["encounter", "adventure"]
Stance = Literal["party", "foes", "neutral", "alone"]
"""How a side stands to the players. One that is alone fights every other."""


@frozen
class Wait:
    """A decision or a roll that a record holds open, and how it closes."""

    words: str
    """What is said when it closes, if anything."""
    involved: tuple[int, ...]
    """The combatants whom the words speak of. If it is secret, it is the first one's."""
    secrecy: Secrecy
    until: Span | None = "encounter"
    """What it ends with, at the latest."""
    cleared: Json | None = None
    """The fields that close it. With none, the whole record goes."""
    applies: bool = True
    """False once play has left it no meaning. It then closes with the action that did so."""


@frozen_kw
class Record:
    id: int
    """Never reused, not even after an undo, so a seat or a button cannot meet a stranger."""

    saved_as: ClassVar[str]
    """The kind's name in a file. Default: the class's, in lower case."""
    on_demand: ClassVar[bool] = False
    """True for kinds that pile up over years, which are read only when asked for."""

    def __init_subclass__(cls, saved_as: str = "") -> None:
        cls.saved_as = saved_as or cls.__name__.lower()

    def without(self, gone: Set[int]) -> Self | None:
        """What is left of it once these records are removed. None removes it too."""
        return self

    def waits(self, state: "State") -> Iterable[Wait]:
        return ()

    @property
    def added_by(self) -> str:
        """The verb that adds it, where several verbs add its class."""
        return ""

    @property
    def identity(self) -> tuple[object, ...]:
        """A key by which a replayed action's new record keeps the id of the original."""
        return ()

    @property
    def allegiance(self) -> object:
        """All that the sides' stances depend on. They are worked out again if it changes."""
        return None

    @property
    def filed_under(self) -> tuple[object, ...]:
        """The keys by which a state finds it, besides its id and its class."""
        return ()


@frozen_kw
class PlayState(Record, saved_as="story"):
    """Where play stands. There is one, with id 0."""

    game: str = ""
    """Its id. Empty where there is no campaign."""
    title: str = ""
    adventure: int = 0
    """0 until the first one begins."""
    adventure_title: str = ""
    round: int = 0
    """0 outside a fight."""
    order: tuple[int, ...] = ()
    initiative: dict[int, int] = field(default_factory=dict)
    """What each rolled for their place, so that a newcomer can be fitted in."""
    turn: int | None = None
    untouched: bool = False
    """The round is at its first turn, and nobody has acted in it."""
    acted: bool = False
    """Whoever has the turn has spent it, so the referee does not play them again."""
    left: bool = False
    """The referee has left this turn to the game master, and passes it if asked again in vain."""
    auto: str = ""
    """The tactics that the foes are being played by, while that waits for an answer."""
    rolled: tuple[Throw, ...] = ()
    """Dice for the foes yet to be played, which were rolled before an overruling held them up."""
    habits: dict[str, str] = field(default_factory=dict)
    """Whom to attack, by a combatant's id or by "side " and a side's key: a word, or an id."""
    grudges: dict[int, int] = field(default_factory=dict)
    """Who last hit each of those whose habit is to hit back."""
    seen_turn: int | None = None
    """The latest turn that players were told of, which they go on seeing during a hidden one."""
    fallen: tuple[int, ...] = ()
    """The foes who were down when the encounter ended, and are on offer to be cleared."""
    ended: int = 0
    """The entry that last ended an encounter. It keeps one such offer apart from the next."""
    stances: dict[str, Stance] = field(default_factory=dict)
    """Those that the game master has set, by the side's folded name."""
    rules: dict[str, bool | str] = field(default_factory=dict)
    """The house rules that have been set."""
    uses: dict[str, int] = field(default_factory=dict)
    """The group's own tables that the rules draw on, by what each is used for."""

    @property
    def allegiance(self) -> object:
        return self.stances


@frozen_kw
class Taken(Record, saved_as="taken"):
    """A player has taken this combatant. Seats are outside the log, and the rules need to know."""

    combatant: int

    @property
    def allegiance(self) -> object:
        return self.combatant


@frozen_kw
class Combatant(Record):
    name: str
    health: int
    max_health: int
    side: str = ""
    hidden: bool = False
    notes: str = ""
    """Their player's."""
    gm_notes: str = ""
    portrait: str = ""
    """An image's key."""
    shown: dict[str, int] = field(default_factory=dict)
    """Of a foe: each field that an open roll has used, with the value that players then saw."""
    numbering: Literal["", "spare", "known"] = ""
    """Of a hidden copy: whether players know its number. A spare one changes as it is revealed."""
    temporary: int = 0
    """Damage that a rest clears."""
    departed: Literal["", "dead", "retired"] = ""
    """If set, their sheet is kept, and play passes them by."""

    health_word: ClassVar[str] = "Health"
    below_zero: ClassVar[bool] = False
    """Whether damage goes on past 0."""
    of_this_campaign: ClassVar[tuple[str, ...]] = (
        "hidden", "departed", "shown", "numbering", "portrait",
    )  # fmt: skip
    """Fields that go back to their defaults in another campaign."""
    plain_to_see: ClassVar[tuple[str, ...]] = ()
    """The game's own fields that players know even of a foe."""
    role: ClassVar[Literal["hero", "foe", "either", "shared"]] = "either"
    """No player plays a foe. A hero makes their side the party's.

    A shared one, such as the party's ship, is nobody's character and takes no turn of its own.
    """

    @property
    def aboard(self) -> tuple[int, ...]:
        """The combatants in it, whose players share its sheet."""
        return ()

    @property
    def is_playable(self) -> bool:
        return self.role in ("hero", "either")

    def pool(self, name: str) -> tuple[int, int] | None:
        """The present and full value of one of the game's pools, if they have it."""
        if not hasattr(self, f"max_{name}"):
            return None
        return getattr(self, name), getattr(self, f"max_{name}")

    def pool_changes(self, name: str, value: int) -> dict[str, Any]:
        """The fields that put a pool at this value."""
        return {name: value}

    @property
    def is_vehicle(self) -> bool:
        return False

    @property
    def identity(self) -> tuple[object, ...]:
        return (unnumbered(self.name),)

    @property
    def allegiance(self) -> object:
        return self.side, self.role

    @property
    def filed_under(self) -> tuple[object, ...]:
        return (fold(self.name),)


@frozen_kw
class Item(Record, saved_as="item"):
    """With no owner it is the party's."""

    owner: int | None
    name: str
    count: int = 1
    description: str = ""
    called: str = ""
    """Its name before it was given a number, to tell it from another of that name."""
    when_plain: ClassVar[Json] = {}
    """The fields of one that is only carried, where the kind's defaults would make it more."""
    remarks: ClassVar[tuple[str, ...]] = ("description",)
    """Fields that a new one takes from the pile that it joins."""
    passing: ClassVar[tuple[str, ...]] = ()
    """Fields that change in use. Items that differ only in these still share a pile."""

    @classmethod
    def by_name(cls, name: str) -> tuple[str, Json]:
        """What a thing of this name plainly is, in words and in fields."""
        return "", {}

    @property
    def counts_as(self) -> str:
        """What its name says that it is, if it has those numbers."""
        words, fields = self.by_name(self.name)
        return words if all(getattr(self, key) == value for key, value in fields.items()) else ""

    def renamed(self, name: str) -> Json:
        """The fields that a new name changes. Numbers that did not come from the old one stay."""
        old, new = self.by_name(self.name)[1] if self.counts_as else {}, self.by_name(name)[1]
        usual = {key: getattr(type(self), key) for key in old | new}
        untouched = all(getattr(self, key) == value for key, value in (usual | old).items())
        return {"name": name, "called": ""} | (usual | new if new and untouched else {})

    @property
    def is_used_singly(self) -> bool:
        """Whether one of a pile can break or be spent while the rest are unharmed."""
        return self.attacks

    @property
    def identity(self) -> tuple[object, ...]:
        return self.owner, unnumbered(self.name)

    @property
    def filed_under(self) -> tuple[object, ...]:
        return (self.owner,)

    @property
    def label(self) -> str:
        """Its name, and how many there are if that is not one."""
        return self.name if self.count == 1 else f"{self.name} ×{self.count:,}"

    @property
    def attacks(self) -> bool:
        """Whether an attack can be made with it."""
        return False

    @property
    def is_object(self) -> bool:
        """Whether it can change hands or be used up, as a spell cannot."""
        return True

    @property
    def gauge(self) -> Stat | None:
        """How much of it is left."""
        return None

    def traits(self, state: "State") -> list[str]:
        return []

    def status(self, state: "State") -> str:
        """A word for whatever is the matter with it."""
        return ""

    def tile(self, owner: str) -> Tile | None:
        """A roll that is made with it, other than an attack."""
        return None

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.owner in gone else self


@frozen_kw
class Effect(Record, saved_as="effect"):
    """Something that lasts. Every game knows the kinds "condition" and "dead"."""

    owner: int
    kind: str
    name: str
    cause: str
    until: str = "ended"
    last_round: int | None = None
    ends_with_turn: bool = False
    """The owner's turn that a next-turn effect waited for has begun."""
    secret: bool = False
    """No player knows of it, not even its owner's."""

    @property
    def identity(self) -> tuple[object, ...]:
        return self.owner, self.kind, self.name

    @property
    def filed_under(self) -> tuple[object, ...]:
        return (self.owner,), (self.owner, self.kind)

    @property
    def is_boon(self) -> bool:
        return False

    def does(self, state: "State") -> str:
        return ""

    def ends(self, state: "State") -> str:
        ended = "it is ended" if state.rules.no_game_master else f"{state.game.referee} ends it"
        return {
            "round": f"until round {self.last_round} ends",
            "turn": "until their next turn is over",
            "attack": "until their next attack is over",
            "attacked": "until they are next attacked",
            "healed": "until fully healed",
            "rest": "until they rest",
        }.get(self.until) or f"until {ended}"

    def checked(self, read_damage: Callable[[str], str]) -> Self:
        """One from a file, with its damage read. Refuses one that would fail in play."""
        return self

    def remedy(self, state: "State") -> Shortcut | None:
        """What its owner can do about it."""
        return None

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.owner in gone else self


R = TypeVar("R", bound=Record)


Owned = TypeVar("Owned", bound=Item | Effect)


T = TypeVar("T")


_ID = attrgetter("id")


class RecordSource(Protocol):
    def on_demand(self, kind: type[R], record_id: int | None = None) -> list[R]: ...


class State:
    """The records as they stood after entry `number`."""

    def __init__(
        self,
        records: Mapping[int, Record],
        number: int = 0,
        last_id: int = 0,
        source: RecordSource | None = None,
    ) -> None:
        self._records = dict(records)
        self._derived: dict[object, Any] = {}
        self._by_kind: dict[type[Record], dict[int, Any]] = {}
        self._by_key: dict[object, dict[int, Any]] | None = None
        """Both indexes are made when first needed, and hold records in the order of their ids."""
        self.stances: dict[str | int, Stance] | None = None
        """Kept here by `sides.stances`."""
        self._source = source
        self._gone: dict[int, type[Record]] = {}
        """Records that the source still has, and this state does not."""
        self.number = number
        self.last_id = last_id
        self.known_to: frozenset[int] | None = None
        """The foes whom the reader plays, if this state has only what players know. Else None."""

    @property
    def play(self) -> PlayState:
        return self.get(PlayState, 0)

    @cached_property
    def game(self) -> GameInfo:
        return find_game(game_id) if (game_id := self.play.game) else NO_GAME

    @property
    def rules(self) -> CommonRules:
        return self.rules_of(self.game.house_rules)

    def rules_of(self, kind: type[H]) -> H:
        return read_rules(kind, self.play.rules)

    def derived(self, key: object, work_out: Callable[[], T]) -> T:
        """A value that follows from the records, worked out once while they stay as they are."""
        if key not in self._derived:
            self._derived[key] = work_out()
        value: T = self._derived[key]
        return value

    @property
    def loaded(self) -> Mapping[int, Record]:
        """Every record, other than those that are read on demand."""
        return self._records

    def with_records(self, records: Mapping[int, Record]) -> "State":
        state = State(records, self.number, self.last_id, self._source)
        state.known_to = self.known_to
        return state

    def maybe(self, kind: type[R], record_id: int | None) -> R | None:
        if record_id is None:
            return None
        record = self._records.get(record_id)
        if record is None and kind.on_demand:
            return next(iter(self._from_source(kind, record_id)), None)
        return record if isinstance(record, kind) else None

    def get(self, kind: type[R], record_id: int) -> R:
        if isinstance(record := self._records.get(record_id), kind):
            return record
        if (record := self.maybe(kind, record_id)) is None:
            raise DamagedError(f"{kind.saved_as} {record_id} is missing")
        return record

    def now(self, record: R) -> R:
        """The present version of a record that may have changed since it was fetched."""
        return self.get(type(record), record.id)

    def all(self, kind: type[R]) -> list[R]:
        """Every record of a kind, in the order they were added. Combatants are those in play."""
        found = self._of_kind(kind).values()
        if kind.on_demand:
            return sorted([*found, *self._from_source(kind, None)], key=_ID)
        return [c for c in found if not c.departed] if issubclass(kind, Combatant) else [*found]

    def departed(self) -> list[Combatant]:
        """The dead and the retired."""
        return [who for who in self._of_kind(Combatant).values() if who.departed]

    def named(self, name: str) -> list[Combatant]:
        """Those whose whole name it is, in play or not."""
        index = self._filed() if self._by_key is None else self._by_key
        return list(index.get(fold(name), {}).values())

    def carriers(self, who: Combatant) -> list[Combatant]:
        """Those in play whom they are aboard."""
        everyone = self._of_kind(Combatant).values()
        return [each for each in everyone if who.id in each.aboard and not each.departed]

    def _of_kind(self, kind: type[Record]) -> dict[int, Any]:
        if (index := self._by_kind.get(kind)) is None:
            found = [(key, each) for key, each in self._records.items() if isinstance(each, kind)]
            index = self._by_kind[kind] = dict(sorted(found))
        return index

    def _filed(self) -> dict[object, dict[int, Any]]:
        index: dict[object, dict[int, Any]] = {}
        for record_id, record in sorted(self._records.items()):
            for key in record.filed_under:
                index.setdefault(key, {})[record_id] = record
        # Threads share a state, so the index is kept only once it is whole.
        self._by_key = index
        return index

    def owned(self, kind: type[Owned], owner: Record | None) -> list[Owned]:
        index = self._filed() if self._by_key is None else self._by_key
        key = owner.id if owner else None
        found = index.get((key,) if issubclass(kind, Effect) else key)
        return [each for each in found.values() if isinstance(each, kind)] if found else []

    def effects(self, owner: Record, *kinds: str) -> list[Effect]:
        index = self._filed() if self._by_key is None else self._by_key
        if not (found := index.get((owner.id, kinds[0]) if len(kinds) == 1 else (owner.id,))):
            return []
        return [e for e in found.values() if e.kind in kinds] if kinds else [*found.values()]

    def items(self, owner: Record | None) -> list[Item]:
        return self.owned(Item, owner)

    def _from_source(self, kind: type[R], record_id: int | None) -> list[R]:
        found = self._source.on_demand(kind, record_id) if self._source else []
        return [r for r in found if r.id not in self._records and r.id not in self._gone]

    def same_as(self, other: "State") -> bool:
        return (self._records, self._gone) == (other._records, other._gone)

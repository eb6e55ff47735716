"""The records that every game has. Their fields, and a game's own, are the saved format."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from rollkeeper.model.codec import Json
from rollkeeper.model.names import unnumbered
from rollkeeper.model.sheet_parts import Shortcut, Stat, Tile

if TYPE_CHECKING:
    from rollkeeper.model.state import State

Secrecy = Literal["open", "secret", "blind"]
"""Who sees a roll: everyone, the roller and the game master, or the game master alone."""
Span = Literal["encounter", "adventure"]
Stance = Literal["party", "foes", "neutral", "alone"]
"""How a side stands to the players. One that is alone fights every other."""


@dataclass(frozen=True)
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


NAMESAKE = "namesake"
"""The kind of question that follows when a player takes a hidden combatant's name."""


@dataclass(frozen=True, kw_only=True)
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
        """What makes it the same thing when the action that made it is played again."""
        return ()


@dataclass(frozen=True, kw_only=True)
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
    seen_turn: int | None = None
    """The latest turn that players were told of, which they go on seeing during a hidden one."""
    fallen: tuple[int, ...] = ()
    """The foes who were down when the encounter ended, and are on offer to be cleared."""
    ended: int = 0
    """The entry that last ended an encounter. It tells one reminder from the next."""
    stances: dict[str, Stance] = field(default_factory=dict)
    """Those that the game master has set, by the side's folded name."""
    rules: dict[str, bool | str] = field(default_factory=dict)
    """The house rules that have been set."""
    uses: dict[str, int] = field(default_factory=dict)
    """The group's own tables that the rules draw on, by what each is used for."""


@dataclass(frozen=True, kw_only=True)
class Taken(Record, saved_as="taken"):
    """A player has taken this combatant. Seats are outside the log, and the rules need to know."""

    combatant: int


@dataclass(frozen=True, kw_only=True)
class Combatant(Record):
    name: str
    health: int
    max_health: int
    side: str = ""
    hidden: bool = False
    notes: str = ""
    """Their player's."""
    gm_notes: str = ""
    shown: dict[str, int] = field(default_factory=dict)
    """Of a foe: each field that an open roll has used, with the value that players then saw."""
    numbering: Literal["", "spare", "known"] = ""
    """While hidden: their number is a copy's that no player has seen, or one that they know."""
    temporary: int = 0
    """Damage that a rest clears."""
    departed: Literal["", "dead", "retired"] = ""
    """If set, their sheet is kept, and play passes them by."""

    health_word: ClassVar[str] = "Health"
    below_zero: ClassVar[bool] = False
    """Whether damage goes on past 0."""
    of_this_campaign: ClassVar[tuple[str, ...]] = ("hidden", "departed", "shown", "numbering")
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


@dataclass(frozen=True, kw_only=True)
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
    """Fields that change in use, and keep no two piles apart."""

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
        """Whether what befalls one of a pile spares the rest."""
        return self.attacks

    @property
    def identity(self) -> tuple[object, ...]:
        return self.owner, unnumbered(self.name)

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


@dataclass(frozen=True, kw_only=True)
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
    def is_boon(self) -> bool:
        return False

    def does(self, state: "State") -> str:
        return ""

    def ends(self, state: "State") -> str:
        return {
            "round": f"until round {self.last_round} ends",
            "turn": "until their next turn is over",
            "attack": "until their next attack is over",
            "attacked": "until they are next attacked",
            "healed": "until fully healed",
            "rest": "until they rest",
        }.get(self.until) or f"until {state.game.referee} ends it"

    def check(self, check_dice: Callable[[str], None]) -> None:
        """Refuse one from a file that would fail in play."""

    def remedy(self, state: "State") -> Shortcut | None:
        """What its owner can do about it."""
        return None

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.owner in gone else self


@dataclass(frozen=True, kw_only=True)
class Question(Record, saved_as="question"):
    """A decision that a rule waits for. With no choices or candidates, any words answer it."""

    kind: str
    text: str
    about: int
    """A combatant, or 0 for a question that is the game master's secret."""
    decider: int | None = None
    """The combatant whose player decides, or None for the game master."""
    choices: dict[str, str]
    candidates: tuple[int, ...] = ()
    several: bool = False
    own_words: str = ""
    """What any other words would name, such as "a thing". Empty if they are no answer."""
    default: str = ""
    suggested: tuple[int, ...] = ()
    """The default, where that is combatants."""
    secrecy: Secrecy = "open"
    former_name: str = ""
    """Of a NAMESAKE question: what the hidden one was called."""
    encounter: int | None = None
    """The prepared one that it offers to start."""

    @property
    def involved(self) -> tuple[int, ...]:
        """The combatants whom it speaks of. The first made the roll that led to it."""
        return (self.about,) if self.about else ()

    def rolls(self, choice: str) -> bool:
        """Whether a choice makes a roll whose chance its button should show."""
        return False

    @property
    def identity(self) -> tuple[object, ...]:
        return self.kind, self.about, self.encounter

    @property
    def holds_a_hit(self) -> bool:
        """If so, the encounter's end takes its default, or a blow that landed would be lost."""
        return False

    def waits(self, state: "State") -> Iterable[Wait]:
        return (self.lapse(applies=(self.encounter or 0) in state.loaded),)

    def lapse(self, until: Span | None = "encounter", *, applies: bool = True) -> Wait:
        fate = "It is left unanswered" if applies else "That no longer applies"
        return Wait(f"{self.text} {fate}", self.involved, self.secrecy, until, applies=applies)

    def without(self, gone: Set[int]) -> Self | None:
        return self if gone.isdisjoint(self.involved) else None


@dataclass(frozen=True, kw_only=True)
class Call(Record, saved_as="call"):
    """The game master's request for a roll, which waits until its player makes it."""

    character: int
    roll: str
    stakes: str = ""
    secrecy: Secrecy = "open"
    until: Span = "adventure"
    """One that is made in a fight ends with it."""

    @property
    def order(self) -> str:
        """What they are to do, to follow their name."""
        return f"roll {self.roll.title()}"

    def terms(self, state: "State", *, gm: bool) -> tuple[str, Json]:
        """As far as the reader may know them: in words to follow the order, and for programs."""
        return "", {}

    @property
    def identity(self) -> tuple[object, ...]:
        return self.character, self.roll

    @property
    def linked(self) -> object:
        """The same for calls that cannot do without each other, as a contest's two. Else None."""
        return None

    def buttons(self) -> list[Shortcut]:
        """That which makes the roll, and then any that refuses it. The caller adds the roller."""
        return [Shortcut(self.roll.capitalize(), self.roll)]

    def has_secret_terms(self, state: "State") -> bool:
        return False

    def can_be_made(self, state: "State") -> bool:
        return True

    def waits(self, state: "State") -> Iterable[Wait]:
        words = f"{state.get(Combatant, self.character).name} need not {self.order} after all"
        # Whoever is to roll blind knows of the call.
        secrecy: Secrecy = "open" if self.secrecy == "open" else "secret"
        applies = self.can_be_made(state)
        return (Wait(words, (self.character,), secrecy, self.until, applies=applies),)

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.character in gone else self


@dataclass(frozen=True, kw_only=True)
class Note(Record, saved_as="note"):
    text: str
    adventure: int
    secret: bool = False
    author: str = ""
    """The id of the seat that wrote it."""

    on_demand: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class RollTable(Record, saved_as="rolltable"):
    name: str
    die: str
    pages: tuple[int, ...]
    size: int
    """How many rows its pages hold."""
    replacement: bool = True
    shared: bool = False
    alias: str = ""
    columns: tuple[str, ...] = ()
    rolls_again: bool = False
    chart: str = ""
    """The house rule that its rows were last turned into."""

    on_demand: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class TablePage(Record, saved_as="tablepage"):
    """A run of a table's rows, so that a change to one row logs little more than that."""

    rows: tuple[tuple[int | None, int | None, str], ...]
    drawn: tuple[int, ...] = ()
    """The places on this page of the rows that are out."""
    unseen: tuple[int, ...] = ()
    """Those of them that were drawn in secret."""

    on_demand: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class PreparedEncounter(Record, saved_as="encounter"):
    """Out of play, and the game master's alone."""

    name: str
    notes: str = ""
    lines: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PreparedLine(Record, saved_as="line"):
    """So many alike. They are no records of their own, so that nothing in play can meet them."""

    count: int
    combatant: Json
    gear: tuple[Json, ...] = ()

    on_demand: ClassVar[bool] = True


COMMON_KINDS: tuple[type[Record], ...] = (
    PlayState,
    Taken,
    Item,
    Effect,
    Question,
    Call,
    Note,
    RollTable,
    TablePage,
    PreparedEncounter,
    PreparedLine,
)

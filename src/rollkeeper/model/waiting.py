"""What waits for someone: a question to answer, or a roll to make."""

from collections.abc import Iterable, Set
from dataclasses import field
from typing import Self

from rollkeeper.frozen import frozen_kw
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import standing_in_view
from rollkeeper.model.entry import Throw
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, Record, Secrecy, Span, State, Wait
from rollkeeper.model.sheet_parts import Shortcut

NAMESAKE = "namesake"
"""The kind of question that follows when a player takes a hidden combatant's name."""


@frozen_kw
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
    round: int | None = None
    """The one in which it was asked. What follows a late answer still belongs to that round."""
    insiders: tuple[int, ...] = ()
    """Of a secret one: the combatants whose players saw the roll that led to it."""
    former_name: str = ""
    """Of a NAMESAKE question: what the hidden one was called."""
    encounter: int | None = None
    """The prepared encounter that it offers to start."""
    rolled: tuple[Throw, ...] = ()
    """Dice for what follows it, which had been rolled before an overruling raised it."""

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
    def life_or_death(self) -> bool:
        """If so, it comes before all else that waits."""
        return False

    @property
    def default_once_healed(self) -> str:
        """Its default after the one whom it is about is healed in full."""
        return self.default

    @property
    def victim(self) -> int | None:
        """Who takes any damage that waits on it. What would drop it takes the default first."""
        return None

    def is_owed(self, span: Span) -> bool:
        """Whether it takes its default as such a span ends, and does not lapse."""
        return self.victim is not None

    def waits(self, state: State) -> Iterable[Wait]:
        return (self.lapse(applies=(self.encounter or 0) in state.loaded),)

    def lapse(self, until: Span | None = "encounter", *, applies: bool = True) -> Wait:
        fate = "It is left unanswered" if applies else "That no longer applies"
        return Wait(f"{self.text} {fate}", self.involved, self.secrecy, until, applies=applies)

    def without(self, gone: Set[int]) -> Self | None:
        return self if gone.isdisjoint(self.involved) else None


@frozen_kw
class Call(Record, saved_as="call"):
    """The game master's request for a roll, which waits until its player makes it."""

    character: int
    roll: str
    stakes: str = ""
    secrecy: Secrecy = "open"
    until: Span = "adventure"
    """One that is made in a fight ends with it."""
    arguments: Json = field(default_factory=dict)
    """Fields of the roll that the game master has chosen."""

    @property
    def title(self) -> str:
        return self.roll.title()

    @property
    def order(self) -> str:
        """What they are to do, to follow their name."""
        chosen = ", ".join(f"{key} {value}" for key, value in self.arguments.items())
        return f"roll {self.title}" + (f" ({chosen})" if chosen else "")

    def terms(self, state: State, *, gm: bool) -> tuple[str, Json]:
        """As far as the reader may know them: in words to follow the order, and for programs."""
        return "", {}

    @property
    def identity(self) -> tuple[object, ...]:
        return self.character, self.roll

    @property
    def linked(self) -> object:
        """A key shared by calls that are withdrawn together, as a contest's two are."""
        return None

    def buttons(self) -> list[Shortcut]:
        """The button that rolls, and then any that refuses. The caller adds who rolls."""
        return [Shortcut(self.roll.capitalize(), self.roll, self.arguments)]

    def has_secret_terms(self, state: State) -> bool:
        return False

    def can_be_made(self, state: State) -> bool:
        return True

    def waits(self, state: State) -> Iterable[Wait]:
        words = f"{state.get(Combatant, self.character).name} need not {self.order} after all"
        # Whoever is to roll blind knows of the call.
        secrecy: Secrecy = "open" if self.secrecy == "open" else "secret"
        applies = self.can_be_made(state)
        return (Wait(words, (self.character,), secrecy, self.until, applies=applies),)

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.character in gone else self


def suggested(state: State, question: Question) -> list[Combatant]:
    """Whom its default names. Of several, some may have fallen or hidden since it was asked."""
    found = (state.maybe(Combatant, each) for each in question.suggested)
    there = [who for who in found if who and not who.departed]
    present = {who.id for who in standing_in_view(state)} if question.several else set()
    return [who for who in there if who.id in present or not question.several]


def default_words(state: State, question: Question, most: int = 12) -> str:
    return listed([who.name for who in suggested(state, question)], most=most) or question.default

"""What a journal is made of. All of it is plain text, which each format escapes and styles."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Day:
    """The date of an evening's play."""

    text: str


@dataclass(frozen=True)
class Prose:
    """A note."""

    text: str
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    """A note that has a title or a picture."""

    title: str
    text: str
    """Markdown, if there is a title."""
    gm_notes: str
    picture: Callable[[], bytes | None] | None
    """Read only by a format that can show it."""
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Speech:
    """With no speaker it is narration, or what someone does."""

    speaker: str
    text: str
    marks: tuple[str, ...]


@dataclass(frozen=True)
class ThrownDice:
    die: str
    purpose: str
    faces: tuple[int, ...]
    more: int
    """How many faces are left unlisted."""


@dataclass(frozen=True)
class Event:
    """A roll, or something else that happened in the story."""

    stakes: str
    text: str
    tone: str
    dice: tuple[ThrownDice, ...]
    marks: tuple[str, ...]
    description: str = ""


@dataclass(frozen=True)
class Aside:
    """Bookkeeping, for small print."""

    text: str


Passage = Heading | Day | Prose | Card | Speech | Event | Aside


@dataclass(frozen=True)
class Journal:
    title: str
    subtitle: str
    passages: Iterable[Passage]
    """Read from the log as they are asked for, and only once."""

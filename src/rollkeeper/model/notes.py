"""Notes. One that has a title is a card: a person, a place, a clue or a handout."""

import zlib
from dataclasses import field
from typing import ClassVar

from rollkeeper.frozen import frozen_kw
from rollkeeper.model.entry import Entry
from rollkeeper.model.records import Record

NOTE_VERBS = ("note", "reveal")
"""Their entries quote a note, and are withdrawn when it changes."""
ALL = 0
"""In `Note.shown`, every player. No combatant has this id."""


@frozen_kw
class Note(Record, saved_as="note"):
    text: str
    """Markdown in a card, and plain text otherwise."""
    adventure: int
    secret: bool = False
    """Only the players of those in `shown` read it."""
    author: str = ""
    """The id of the seat that wrote it."""
    title: str = ""
    picture: str = ""
    """An image's key."""
    gm_notes: str = ""
    shown: dict[int, int] = field(default_factory=dict)
    """The entry that showed it to each combatant, or to ALL."""

    on_demand: ClassVar[bool] = True

    @property
    def edition(self) -> str:
        """It changes with anything that players read."""
        return str(zlib.crc32("\0".join((self.title, self.text, self.picture)).encode()))

    def is_as_told(self, entry: Entry) -> bool:
        """Whether those whom an entry told of it may still read it, in the same words."""
        editions = [line.data["edition"] for line in entry.lines if "edition" in line.data]
        same = editions[0] == self.edition if editions else entry.arguments.get("text") == self.text
        hearers = set(entry.audience or ())
        return same and (not self.secret or bool(hearers and hearers <= self.shown.keys()))

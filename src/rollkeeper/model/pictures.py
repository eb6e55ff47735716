"""A result as the page shows it: its headline, and its rule drawn as a picture.

These are saved with an entry's lines, as lists.
"""

from typing import Literal, NamedTuple

Tone = Literal["good", "mixed", "bad", "plain"]
Moment = Literal["", "critical", "fumble", "fall", "luck"]


class Headline(NamedTuple):
    """A few words that stand in for a line. With no text, the line is only working."""

    text: str = ""
    tone: Tone = "plain"
    """How it went for the party."""
    moment: Moment = ""
    why: str = ""
    target: int = 0
    """Whom it says was hit. With a `tail`, whom it says was hurt."""
    tail: str = ""
    """Ends an earlier headline that has the same target, in place of this one."""
    aside: bool = False
    """It is a tag beside the entry's other headlines, such as a wound."""
    secret: bool = False
    """Only those who read its line whole may read it."""
    sums_up: bool = False
    """It stands in for the entry's other headlines, except those with a moment."""


class Band(NamedTuple):
    low: int
    high: int
    label: str
    tone: Tone = "plain"


class Face(NamedTuple):
    number: int
    note: str = ""


class Picture(NamedTuple):
    """Bands that part a die's faces, or with no bands, some dice that each have a note."""

    title: str
    bands: tuple[Band, ...] = ()
    faces: tuple[Face, ...] = ()
    """On bands, the first is the one that counts."""
    sides: int = 0
    """Of the dice that it shows."""

    @property
    def landed(self) -> Band | None:
        """A total past either end counts as that end."""
        if not (self.bands and self.faces):
            return None
        return next((b for b in self.bands if self.faces[0].number <= b.high), self.bands[-1])

"""The cards that a served table keeps at hand, so that no action has to read its notes."""

from collections.abc import Iterable
from typing import NamedTuple

from rollkeeper.model.notes import Note
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat

_IN_THE_SCENE = 6


class SceneCard(NamedTuple):
    id: int
    title: str
    picture: str
    secret: bool
    shown_at: int
    own: bool


class Cards:
    """The notes that have a title or a picture, until one of the notes changes."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self.notes = [note for note in notes if note.title or note.picture]
        self._latest: dict[tuple[str, frozenset[int]], list[SceneCard]] = {}

    def latest(self, seat: Seat) -> list[SceneCard]:
        """Those last shown to the seat, newest first."""
        if (found := self._latest.get((seat.id, seat.plays))) is None:
            shown = [
                SceneCard(
                    note.id, note.title, note.picture, note.secret, at, note.author == seat.id
                )
                for note in visibility.readable(self.notes, seat)
                if note.title and (at := visibility.shown_at(seat, note))
            ]
            shown.sort(key=lambda card: -card.shown_at)
            found = self._latest[seat.id, seat.plays] = shown[:_IN_THE_SCENE]
        return found

"""Sending a page only the pieces of a region that it lacks. static/stream.js joins them up."""

import re
import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rollkeeper.model.codec import Json
from rollkeeper.seats.visibility import Seat

Edit = str | list[int]
"""A new piece, or the start and end of a run of the pieces that the page holds."""
_CUT = re.compile(r'<(?=[a-z]+ id=")')
_REMEMBERED = 64


def pieces_of(html: str) -> list[str]:
    """Cut before each element that starts with an id, such as a card."""
    first, *rest = _CUT.split(html)
    return [first, *(f"<{piece}" for piece in rest)]


def edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    places = {piece: place for place, piece in enumerate(old)}
    found: list[Edit] = []
    for piece in new:
        if (place := places.get(piece)) is None:
            found.append(piece)
        elif found and isinstance(run := found[-1], list) and run[1] == place:
            run[1] += 1
        else:
            found.append([place, place + 1])
    return found


@dataclass(frozen=True)
class PageCopy:
    """What a page holds after an update."""

    after: int | None = None
    values: Mapping[str, Json] = field(default_factory=dict)
    pieces: Mapping[str, Sequence[str]] = field(default_factory=dict)
    seat: Seat | None = None


class PageCopies:
    """What each recent page holds, so that one that reconnects is sent only the changes."""

    def __init__(self) -> None:
        self._copies: dict[tuple[str, str], PageCopy] = {}
        self._lock = threading.Lock()

    def find(self, seat: str, mark: str) -> PageCopy | None:
        return self._copies.get((seat, mark))

    def replace(self, seat: str, mark: str, copy: PageCopy) -> str:
        """Return the new copy's id. It is random, as a counter would reveal others' updates."""
        fresh = secrets.token_hex(8)
        with self._lock:
            self._copies.pop((seat, mark), None)
            self._copies[seat, fresh] = copy
            if len(self._copies) > _REMEMBERED:
                del self._copies[next(iter(self._copies))]
        return fresh

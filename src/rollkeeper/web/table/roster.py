"""The roster's cards, batches of numbered copies, and the characters a player may claim."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rollkeeper.model.codec import Json
from rollkeeper.model.sheet_parts import Stat
from rollkeeper.seats import claims, seating
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.table.live_table import Moment

_SMALLEST_BATCH = 6


class RosterCard(NamedTuple):
    """All that a card shows, so that one that has not changed is not drawn again."""

    id: int
    name: str
    kind: str
    about: str
    pools: tuple[Stat, ...]
    effects: tuple[tuple[str, str, bool, bool], ...]
    """Each with how it ends, whether it is secret, and whether it helps them."""
    health: str
    """In a word, where the totals are secret."""
    portrait: str
    stance: str
    down: bool
    hidden: bool
    own: bool
    acting: bool
    focused: bool


class Batch(NamedTuple):
    name: str
    """Empty if the cards are shown singly."""
    cards: list[RosterCard]


def _likeness(card: RosterCard) -> tuple[str, str, str, bool]:
    stem, _, number = card.name.rpartition(" ")
    return stem if number.isdecimal() else "", card.stance, card.about, card.hidden


def batches(cards: Sequence[RosterCard]) -> list[Batch]:
    """Only neighbours are batched, so that the roster stays in turn order."""
    runs = ((likeness[0], list(run)) for likeness, run in groupby(cards, _likeness))
    return [Batch(stem if len(run) >= _SMALLEST_BATCH else "", run) for stem, run in runs]


def seat_choices(moment: Moment, seat: Seat) -> list[Json]:
    """Whom a player could take or ask for."""
    seats = moment.seating
    own = [player for player in seats.players if player.id == seat.id]
    return [
        {
            "name": who.name,
            "player": holder.name if (holder := seats.player_of(who.id)) else "",
            "free": claims.is_free(moment.state, seats, seat, who),
            "asked": any(player.wants == who.id for player in own),
            "declined": any(player.declined == who.id for player in own),
            "own": who.id in seat.plays,
        }
        for who in seating.playable(moment.state, seat)
    ]

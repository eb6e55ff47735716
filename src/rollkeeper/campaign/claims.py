"""A player takes a character, or asks the game master for one."""

import zlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from rollkeeper.campaign import visibility
from rollkeeper.campaign.names import fold
from rollkeeper.campaign.records import Combatant
from rollkeeper.campaign.seating import (
    Player,
    Seating,
    assign,
    change_player,
    find_playable,
    grant,
    read,
    remove,
)
from rollkeeper.campaign.sides import PLAYERS_SIDES, would_turn
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import GAME_MASTER, Seat
from rollkeeper.errors import ForbiddenError, IllegalError

if TYPE_CHECKING:
    from rollkeeper.campaign.store import Store

Reply = Literal["give", "decline", "move"]
"""To a request. A move says that the asker is the character's own player, on a new phone."""


def is_free(seating: Seating, who: Combatant) -> bool:
    """Whether a newcomer may simply take a combatant, and so read their whole sheet."""
    # Not every ally is for the taking: a friendly guide's sheet may hold the plot.
    offered = who.role == "hero" or fold(who.side) in PLAYERS_SIDES
    return offered and seating.player_of(who.id) is None and who.id not in seating.played


def claim(
    store: "Store", seat: Seat, name: str, instead: str | None = None
) -> tuple[Combatant, bool]:
    """Take a combatant, or else ask the game master for them. True if they were taken.

    With `instead`, the request is to swap that one of the player's own for them.
    """
    if seat.gm:
        raise ForbiddenError("The game master acts for everyone already, and claims nobody.")
    with store.transaction(write=True):
        state, seating = store.state(), read(store)
        player, who = seating.player(seat.id), find_playable(state, seat, name)
        leaves = find_playable(state, seat, instead) if instead else None
        if leaves and leaves.id not in player.plays:
            raise IllegalError(f"You do not play {leaves.name}: offer one of your own.")
        if leaves and who.id in player.plays:
            raise IllegalError(f"You play {who.name} already: ask for someone else.")
        playing = any(state.maybe(Combatant, each) for each in player.plays)
        if who.id in player.plays or (is_free(seating, who) and not playing):
            grant(store, player.id, [who.id])
            return who, True
        asking = replace(player, wants=who.id, leaves=leaves.id if leaves else None, declined=None)
        change_player(store, player.id, lambda _: asking)
    return who, False


@dataclass(frozen=True)
class ClaimRequest:
    """A claim that waits for the game master, as one seat may know it."""

    asker: Player
    wanted: Combatant
    leaves: Combatant | None
    holder: Player | None
    played_before: bool
    turns: bool
    """Whether others of their side would join the party with them."""

    @property
    def key(self) -> str:
        """Changes with what an answer would do, so that an old button does nothing else."""
        parts = (self.wanted.id, self.leaves and self.leaves.id, self.holder and self.holder.id)
        return f"{self.asker.id}.{zlib.crc32(repr(parts).encode())}"

    @property
    def may_move(self) -> bool:
        """Whether the asker could be the holder on another device. Only a token can move."""
        holder, asker = self.holder, self.asker
        return (
            bool(holder and holder.token and asker.token and (self.same_name or not asker.plays))
            and not self.leaves
        )

    @property
    def same_name(self) -> bool:
        return self.holder is not None and fold(self.holder.name) == fold(self.asker.name)

    @property
    def words(self) -> str:
        wanted, holder = self.wanted.name, self.holder
        asks = f"swap {self.leaves.name} for {wanted}" if self.leaves else f"play {wanted}"
        if holder is None:
            now = ", who has had a player before" if self.played_before else ""
            side = (
                f" All of the side {self.wanted.side} would then be with the party, until you "
                "change its stance."
            )
            return f"{self.asker.name} asks to {asks}{now}.{side if self.turns else ''}"
        back = f" {holder.name} would get {self.leaves.name}." if self.leaves else ""
        return f"{self.asker.name} asks to {asks}, whom {holder.name} plays now.{back}"


def requests(state: State, seating: Seating, seat: Seat) -> list[ClaimRequest]:
    asking = [player for player in seating.players if player.wants is not None]
    known = {who.id: who for who in visibility.combatants(state, seat)} if asking else {}
    return [
        ClaimRequest(
            player,
            known[player.wants],
            known.get(player.leaves) if player.leaves in player.plays else None,
            seating.player_of(player.wants),
            player.wants in seating.played,
            seat.gm and would_turn(state, known[player.wants]),
        )
        for player in asking
        if player.wants in known
    ]


def settle(store: "Store", key: str, reply: Reply) -> ClaimRequest:
    """The game master's answer to the request that has this key."""
    with store.transaction(write=True):
        waiting = requests(store.state(), read(store), GAME_MASTER)
        request = next((each for each in waiting if each.key == key), None)
        if request is None or (reply == "move" and not request.may_move):
            raise IllegalError("That request no longer stands: it was answered, or has changed.")
        asker, holder = request.asker, request.holder
        if reply == "decline":
            assign(store, asker.id, asker.plays)
        elif reply == "move" and holder:
            # The old seat keeps its id, by which the log knows whose secret rolls are whose.
            remove(store, asker.id)
            moved = replace(holder, token=asker.token, plays=(*holder.plays, *asker.plays))
            change_player(store, holder.id, lambda _: moved)
        else:
            left = [request.leaves.id] if request.leaves else []
            assign(store, asker.id, [*(c for c in asker.plays if c not in left), request.wanted.id])
            if holder and left:
                grant(store, holder.id, left)
    return request

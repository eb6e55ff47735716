"""A player takes a character, or asks the game master for one."""

import zlib
from dataclasses import replace
from typing import Literal

from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.frozen import frozen
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import PLAYERS_SIDES, would_turn
from rollkeeper.seats import knowledge, visibility
from rollkeeper.seats.seating import (
    Player,
    Seating,
    assign,
    change_player,
    find_playable,
    grant,
    read,
    remove,
    retire,
    withdraw,
)
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.store import Store

Reply = Literal["give", "decline", "move"]
"""The answer to a request. "move" means the asker is the character's player, on a new phone."""


def is_free(state: State, seating: Seating, seat: Seat, who: Combatant) -> bool:
    """Whether a player may simply take a combatant, and so read their whole sheet."""
    playing = any(each.id in seat.plays for each in visibility.combatants(state, seat))
    if playing and not state.rules.no_game_master:
        return False
    # Not every ally is free to take: a friendly guide's sheet may hold the plot.
    offered = who.role == "hero" or fold(who.side) in PLAYERS_SIDES
    untouched = who.id not in seating.played and not who.notes
    return offered and untouched and seating.player_of(who.id) is None


def claim(
    store: Store, seat: Seat, name: str, instead: str | None = None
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
        if player.returning:
            raise IllegalError("You have asked for your seat back: wait for the game master.")
        if leaves and leaves.id not in player.plays:
            raise IllegalError(f"You do not play {leaves.name}: offer one of your own.")
        if leaves and who.id in player.plays:
            raise IllegalError(f"You play {who.name} already: ask for someone else.")
        free = is_free(state, seating, replace(seat, plays=frozenset(player.plays)), who)
        if who.id in player.plays or (free and not player.plays):
            grant(store, player.id, [who.id])
            return who, True
        if free:
            withdraw(store, player.id)
            kept = (each for each in player.plays if not (leaves and each == leaves.id))
            assign(store, player.id, [*kept, who.id])
            return who, True
        asking = replace(player, wants=who.id, leaves=leaves.id if leaves else None, declined=None)
        change_player(store, player.id, lambda _: asking)
    return who, False


@frozen
class Choice:
    reply: Reply
    label: str
    confirm: str = ""
    """A confirmation question, if it takes something from another player."""


@frozen
class ClaimRequest:
    """A request that awaits the game master's answer, as one seat may know it."""

    asker: Player
    wanted: Combatant | None
    """None if they ask for the holder's seat itself."""
    holder: Player | None
    leaves: Combatant | None = None
    played_before: bool = False
    turns: bool = False
    """Whether others of their side would join the party with them."""

    @property
    def key(self) -> str:
        """Changes whenever an answer's effect would, so that a stale button is refused."""
        parts = [each and each.id for each in (self.wanted, self.leaves, self.holder)]
        return f"{self.asker.id}.{zlib.crc32(repr(tuple(parts)).encode())}"

    @property
    def choices(self) -> list[Choice]:
        asker, holder, wanted = self.asker, self.holder, self.wanted
        found = []
        # Only a token can move, and someone who plays another character has a seat of their own.
        if holder and holder.token and asker.token and not (wanted and asker.plays):
            who = f"Is {asker.name} really {holder.name}?" if wanted else f"Is it {holder.name}?"
            cost = f"They get {holder.name}'s seat and secret rolls, and the old phone is shut out."
            found.append(Choice("move", "Same player, new phone", f"{who} {cost}"))
        if wanted:
            label = "Swap" if self.leaves else "Another player: hand over" if found else "Hand over"
            stays = f"gets {self.leaves.name}'s" if self.leaves else "stays at the table"
            takes = holder and (
                f"Take {wanted.name} from {holder.name}, and give {asker.name} the sheet with its "
                f"notes, whispers and secret rolls? {holder.name} {stays}."
            )
            found.insert(0, Choice("give", label, takes or ""))
        return [*found, Choice("decline", "Decline")]

    @property
    def words(self) -> str:
        holder = self.holder
        if self.wanted is None:
            return f"Someone says that they are {holder and holder.name}, on a new phone."
        wanted = self.wanted.name
        asks = f"swap {self.leaves.name} for {wanted}" if self.leaves else f"play {wanted}"
        if holder:
            back = f" {holder.name} would get {self.leaves.name}." if self.leaves else ""
            return f"{self.asker.name} asks to {asks}, whom {holder.name} plays now.{back}"
        now = ", who may have had a player before" if self.played_before else ""
        notes = " They would read the player's notes on that sheet." if self.wanted.notes else ""
        side = (
            f" All of the side {self.wanted.side} would then be with the party, until you "
            "change its stance."
        )
        return f"{self.asker.name} asks to {asks}{now}.{notes}{side if self.turns else ''}"


def requests(state: State, seating: Seating, seat: Seat) -> list[ClaimRequest]:
    asking = [player for player in seating.players if player.wants is not None]
    state = knowledge.known(state, seat)
    known = {who.id: who for who in visibility.combatants(state, seat)} if asking else {}
    returning = (player for player in seating.players if player.returning)
    return [ClaimRequest(each, None, seating.player(each.returning)) for each in returning] + [
        ClaimRequest(
            player,
            known[player.wants],
            seating.player_of(player.wants),
            known.get(player.leaves) if player.leaves in player.plays else None,
            player.wants in seating.played,
            seat.gm and would_turn(state, known[player.wants]),
        )
        for player in asking
        if player.wants in known
    ]


def find_request(store: Store, key: str, reply: str) -> tuple[ClaimRequest, Choice]:
    for request in requests(store.state(), read(store), GAME_MASTER):
        for choice in request.choices if request.key == key else ():
            if choice.reply == reply:
                return request, choice
    raise IllegalError("That request no longer stands: it was answered, or has changed.")


def settle(store: Store, key: str, reply: Reply) -> ClaimRequest:
    """The game master's answer to the request that has this key."""
    with store.transaction(write=True):
        request, _ = find_request(store, key, reply)
        asker, holder = request.asker, request.holder
        if reply == "move" and holder:
            # Keep the old seat's id, which the log uses to tell who made a secret roll.
            remove(store, asker.id, None)
            retire(store, holder.token, "moved")
            plays, former = (*holder.plays, *asker.plays), (*holder.former, asker.id)
            moved = replace(holder, token=asker.token, plays=plays, former=former)
            change_player(store, holder.id, lambda _: moved)
        elif request.wanted is None:
            remove(store, asker.id, "not them")
        elif reply == "decline":
            assign(store, asker.id, asker.plays)
        else:
            left = [request.leaves.id] if request.leaves else []
            assign(store, asker.id, [*(c for c in asker.plays if c not in left), request.wanted.id])
            if holder and left:
                grant(store, holder.id, left)
    return request

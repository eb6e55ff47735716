"""Who sits at a campaign's table, and whom each plays.

Seats are kept beside the log and not in it, so that no undo unseats a player and no export holds
a token.
"""

import itertools
import secrets
import unicodedata
from collections.abc import Callable, Container, Iterable
from dataclasses import field, replace
from hashlib import sha256
from typing import Literal

from rollkeeper.errors import IllegalError, LimitError, UnknownError
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json, decode, encode
from rollkeeper.model.names import fold, pick
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import of_party
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.store import SEATING, Store, write_setting

MOST_PLAYERS = 100
_MOST_RETIRED = 500

Retirement = Literal["removed", "moved", "not them", "seat link", "invitation", "own link"]
"""Why a token no longer opens the table."""


@frozen
class Player:
    id: str
    name: str
    token: str = ""
    """Empty for someone whom another service, such as Discord, vouches for."""
    plays: tuple[int, ...] = ()
    wants: int | None = None
    """A combatant that the game master has yet to hand over."""
    leaves: int | None = None
    """The one whom they would give up for it."""
    declined: int | None = None
    """The combatant whom they were last refused, until they dismiss the notice."""
    returning: str = ""
    """The seat that they say is theirs, from a new phone, until the game master has answered."""
    former: tuple[str, ...] = ()
    """Such seats that proved to be theirs."""

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.name, frozenset(self.plays), former=self.former)


@frozen
class Seating:
    file: str = ""
    """The name that the file had when its tokens were made."""
    table: str = ""
    gm_token: str = ""
    join_token: str = ""
    players: tuple[Player, ...] = ()
    played: tuple[int, ...] = ()
    """Every combatant who has had a player, so that their sheet may hold secrets."""
    retired: dict[str, Retirement] = field(default_factory=dict)
    """Why each recent token was revoked, by its digest, so that its holder can be told."""

    def player(self, player_id: str) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise UnknownError("That player has no seat here: they may have been removed.")

    def player_of(self, combatant: int) -> Player | None:
        return next((player for player in self.players if combatant in player.plays), None)

    def seat_for(self, player: Player) -> Seat:
        """Their seat, which knows whom the others play."""
        others = (who for each in self.players if each.id != player.id for who in each.plays)
        return replace(player.seat, others_play=frozenset(others))

    def seat_of(self, token: str) -> Seat | None:
        if same_token(token, self.gm_token):
            return GAME_MASTER
        holders = (each for each in self.players if same_token(token, each.token))
        return next(map(self.seat_for, holders), None)

    def why_retired(self, token: str) -> Retirement | None:
        return self.retired.get(_digest(token))

    def has_given(self, token: str) -> bool:
        live = self.seat_of(token) or same_token(token, self.join_token)
        return bool(live or self.why_retired(token))


class NameTakenError(IllegalError):
    """Its `holder` may be the one who asks, on a new phone."""

    def __init__(self, holder: Player) -> None:
        fix = ", or say that it is you on a new phone" if holder.token else ""
        super().__init__(f"{holder.name} is at this table already: choose another name{fix}.")
        self.holder = holder


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def same_token(given: str, kept: str) -> bool:
    return bool(kept) and secrets.compare_digest(given.encode(errors="replace"), kept.encode())


def read(store: Store) -> Seating:
    with store.explained():
        return decode(Seating, store.setting(SEATING) or {})


def _change(store: Store, change: Callable[[Seating], Seating]) -> Seating:
    with store.transaction(write=True) as db:
        before = read(store)
        seating = change(before)
        played = {each for player in before.players for each in player.plays}
        seating = replace(seating, played=tuple(sorted({*before.played, *played})))
        write_setting(db, SEATING, encode(seating))
        store.note_taken(each for player in seating.players for each in player.plays)
    return seating


def _change_players(store: Store, change: Callable[[Seating], Iterable[Player]]) -> None:
    _change(store, lambda seating: replace(seating, players=tuple(change(seating))))


def change_player(store: Store, player_id: str, change: Callable[[Player], Player]) -> None:
    def one(seating: Seating) -> Iterable[Player]:
        found = seating.player(player_id)
        return (change(player) if player is found else player for player in seating.players)

    _change_players(store, one)


def retire(store: Store, token: str, why: Retirement) -> None:
    def add(seating: Seating) -> Seating:
        pairs = [*seating.retired.items(), *([(_digest(token), why)] if token else [])]
        return replace(seating, retired=dict(pairs[-_MOST_RETIRED:]))

    _change(store, add)


def follow_move(store: Store, old_name: str, taken: Container[str]) -> None:
    """Keep the links of a file that Rollkeeper has renamed, unless a `taken` table has them."""
    if (seating := read(store)).file == old_name and seating.table not in taken:
        _change(store, lambda now: replace(now, file=store.path.name))


def open_table(store: Store) -> Seating:
    """Create the tokens if needed. A copied file gets new ones, or one link would open both."""

    def furnish(seating: Seating) -> Seating:
        if seating.file == store.path.name:
            return seating
        vouched = tuple(player for player in seating.players if not player.token)
        return Seating(store.path.name, secrets.token_hex(5), new_token(), new_token(), vouched)

    seating = read(store)
    return seating if seating.file == store.path.name else _change(store, furnish)


def replace_join_token(store: Store) -> Seating:
    with store.transaction(write=True):
        retire(store, read(store).join_token, "invitation")
        return _change(store, lambda seating: replace(seating, join_token=new_token()))


def replace_gm_token(store: Store) -> Seating:
    with store.transaction(write=True):
        retire(store, read(store).gm_token, "own link")
        return _change(store, lambda seating: replace(seating, gm_token=new_token()))


def replace_seat_token(store: Store, player_id: str) -> None:
    """Revoke a seat's link. The seat stays, with all that it may read."""
    with store.transaction(write=True):
        retire(store, read(store).player(player_id).token, "seat link")
        change_player(store, player_id, lambda p: replace(p, token=p.token and new_token()))


def _as_seen(name: str) -> str:
    """Fold a name, and drop invisible characters such as a zero-width space."""
    return fold("".join(each for each in name if unicodedata.category(each) != "Cf"))


def namesake(seating: Seating, name: str, besides: str = "") -> Player | None:
    others = (each for each in seating.players if each.id != besides)
    return next((each for each in others if _as_seen(each.name) == _as_seen(name)), None)


def sit(store: Store, player: Player) -> None:
    titles = (fold(GAME_MASTER.name), "gm", fold(store.game.referee).removeprefix("the "))
    if fold(player.name).removeprefix("the ") in titles:
        raise IllegalError("That name is the game master's: choose another.")

    def add(seating: Seating) -> Iterable[Player]:
        if holder := namesake(seating, player.name, player.id):
            raise NameTakenError(holder)
        if any(each.id == player.id for each in seating.players):
            return (
                replace(each, name=player.name) if each.id == player.id else each
                for each in seating.players
            )
        if len(seating.players) >= MOST_PLAYERS:
            raise LimitError(f"A table has {MOST_PLAYERS} seats: ask the game master to free one.")
        return (*seating.players, player)

    _change_players(store, add)


def free_name(seating: Seating, name: str, note: str = "", besides: str = "") -> str:
    """An unused variant of a name, for someone who cannot be asked to choose another."""
    marks = (" ".join(filter(None, [note, str(n) if n > 1 else ""])) for n in itertools.count(1))
    names = (f"{name} ({mark})" if mark else name for mark in marks)
    return next(each for each in names if namesake(seating, each, besides) is None)


def sit_again(store: Store, player: Player) -> None:
    """Seat someone who claims an existing player's seat, until the game master answers."""
    with store.transaction(write=True):
        seating = read(store)
        if (holder := namesake(seating, player.name)) is None or holder.returning:
            raise UnknownError(f"Nobody here is called {player.name}: join as a new player.")
        if not holder.token:
            raise NameTakenError(holder)
        name = free_name(seating, holder.name, "new phone")
        sit(store, replace(player, name=name, returning=holder.id))


def remove(store: Store, player_id: str, why: Retirement | None = "removed") -> None:
    """Remove a player. With `why=None` their token is not revoked, as it moves to another seat."""
    with store.transaction(write=True):
        seating = read(store)
        leaving = seating.player(player_id)
        if why:
            retire(store, leaving.token, why)
        _change_players(store, lambda now: (each for each in now.players if each != leaving))
        for waiting in (each for each in seating.players if each.returning == player_id):
            remove(store, waiting.id)


def assign(store: Store, player_id: str, plays: Iterable[int]) -> None:
    """Give a player exactly these combatants, taking them from whoever had them."""
    given = tuple(dict.fromkeys(plays))

    def move(seating: Seating) -> Iterable[Player]:
        seating.player(player_id)
        for player in seating.players:
            if player.id == player_id:
                declined = None if player.wants in given else player.wants
                yield replace(player, plays=given, wants=None, leaves=None, declined=declined)
            else:
                yield replace(player, plays=tuple(c for c in player.plays if c not in given))

    _change_players(store, move)


def grant(store: Store, player_id: str, combatants: Iterable[int]) -> None:
    with store.transaction(write=True):
        for player in read(store).players:
            if player.id == player_id:
                withdraw(store, player_id)
                assign(store, player_id, (*player.plays, *combatants))


def withdraw(store: Store, player_id: str) -> None:
    """End a player's request, or the news that it was declined."""
    change_player(store, player_id, lambda p: replace(p, wants=None, leaves=None, declined=None))


def give_up(store: Store, player_id: str) -> None:
    """Cancel a player's own request. If it was to get a seat back, remove the temporary seat."""
    with store.transaction(write=True):
        if read(store).player(player_id).returning:
            remove(store, player_id, "not them")
        else:
            withdraw(store, player_id)


def playable(state: State, seat: Seat) -> list[Combatant]:
    return [who for who in visibility.combatants(state, seat) if who.is_playable]


def find_playable(state: State, seat: Seat, name: str) -> Combatant:
    return pick(name, playable(state, seat), lambda who: who.name, "character", "make one first")


def party_among(state: State, cast: list[Combatant]) -> list[Combatant]:
    """The party's members, or everyone if there are none."""
    return of_party(state, cast) or cast


def player_view(state: State, seat: Seat, player: Player) -> Json:
    """A player as the seat may know them. It never holds a token."""
    names = {who.id: who.name for who in visibility.combatants(state, seat)}
    return {
        "id": player.id,
        "name": player.name,
        "plays": [names[each] for each in player.plays if each in names],
        "wants": names.get(player.wants) if player.wants is not None else None,
        "declined": names.get(player.declined) if player.declined is not None else None,
    }

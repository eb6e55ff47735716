"""A campaign's tie to a channel. Like the seats, it is kept in the file and beside the log."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from rollkeeper.campaign import Campaign
from rollkeeper.dice import Dice
from rollkeeper.errors import IllegalError, StorageError
from rollkeeper.model.codec import decode, encode
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.referee.referee import Referee
from rollkeeper.referee.runner import QUICK
from rollkeeper.seats import seating
from rollkeeper.seats.seating import Player
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.database import stamp
from rollkeeper.storage.store import Store, write_setting

CHANNEL = 0
"""Stands for the whole channel, where a person's id would."""
_SETTING, _SEAT = "discord", "discord-"


@dataclass(frozen=True)
class Binding:
    file: str = ""
    """The name that the file had. A copy under another name is bound to nothing."""
    id: str = ""
    """Names the campaign in its buttons. It opens nothing by itself."""
    guild: int = 0
    channel: int = 0
    """0 once it is closed. Its game master can then open it again in the same server."""
    gm: int = 0
    since: int = 0
    """Discord's id of the command that bound it. Later messages have greater ids."""
    told: int = 0
    """Everyone has been told of the entries up to this one."""
    missed: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Entries that Discord would not deliver, by whom they were for."""
    quiet: tuple[int, ...] = ()
    """Those who do not want a mention when their turn comes."""
    dice: str = ""
    """What both fighters were given, in a scratch campaign. A real one has none."""


class Asker(NamedTuple):
    guild: int
    channel: int
    user: int
    command: int


def seat_id(user: int) -> str:
    return f"{_SEAT}{user}"


def user_of(seat: str) -> int | None:
    return int(seat.removeprefix(_SEAT)) if seat.startswith(_SEAT) else None


class BoundCampaign(Campaign):
    """An open campaign. Its methods read the file, so they belong in a thread."""

    def __init__(self, store: Store, dice: Dice | None = None) -> None:
        super().__init__(store, dice)
        self.button_odds = ButtonOdds(Referee(store, seconds=QUICK))
        with store.explained():
            saved = decode(Binding, store.setting(_SETTING) or {})
        self.binding = saved if saved.file == store.path.name else Binding()
        self._table = seating.read(store).table

    @property
    def title(self) -> str:
        return self.store.state().play.title or self.store.path.stem

    @property
    def is_scratch(self) -> bool:
        return bool(self.binding.dice)

    def change(self, change: Callable[[Binding], Binding]) -> None:
        before = None
        try:
            with self.store.transaction(write=True) as db:
                before = self.binding
                self.binding = replace(change(before), file=self.store.path.name)
                write_setting(db, _SETTING, encode(self.binding))
        except StorageError:
            self.binding = before or self.binding
            raise

    def notice_restoring(self) -> None:
        """Carry on if an older copy of this campaign has been put in its file's place."""
        if self.store.moved() and (now := stamp(self.store.path)):
            with closing(Store(self.store.path)) as other:
                # Another server's campaign may have been given the name.
                if self._table and seating.read(other).table == self._table:
                    self.store.follow(now)
        if self.binding.told > (latest := self.store.latest()):
            # These numbers will be used again.
            self.change(lambda binding: replace(binding, told=latest, missed={}))

    def people(self) -> dict[int, Seat]:
        """Those in Discord who have a seat, by their ids there."""
        table = seating.read(self.store)
        seats = {user: table.seat_for(each) for each in table.players if (user := user_of(each.id))}
        return seats | {self.binding.gm: GAME_MASTER} if self.binding.gm else seats

    def seat(self, user: int, name: str) -> Seat:
        """Anyone in the channel may roll and watch, without taking up a seat."""
        return self.people().get(user) or Seat(seat_id(user), f"{name} (guest)")

    def sit(self, user: int, name: str) -> None:
        if user == self.binding.gm:
            raise IllegalError("The game master acts for everyone already, and claims nobody.")
        with self.store.transaction(write=True):
            # Nobody should have to change their name in Discord, if it is taken here.
            free = partial(seating.free_name, seating.read(self.store), name, besides=seat_id(user))
            try:
                seating.sit(self.store, Player(seat_id(user), free()))
            except IllegalError:
                seating.sit(self.store, Player(seat_id(user), free("player")))

"""An open campaign, for a program to play. The terminal, the bot and the lobby use it too."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Self

from rollkeeper.dice import Dice, RandomDice
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NAME_LIMIT
from rollkeeper.errors import UnknownError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.model.images import prepare
from rollkeeper.model.installed_games import game_named
from rollkeeper.model.records import PlayState
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.text import one_line


class Campaign:
    """Each action is one transaction, so threads, servers and other programs may share it."""

    def __init__(self, store: Store, dice: Dice | None = None) -> None:
        self.store = store
        self.referee = Referee(store, dice or RandomDice())

    @classmethod
    def create(
        cls,
        path: str | PathLike[str],
        game: str = "solar",
        *,
        title: str = "",
        no_game_master: bool = False,
        dice: Dice | None = None,
    ) -> Self:
        """Make a campaign file. One that exists is refused."""
        rules: dict[str, bool | str] = {"no_game_master": True} if no_game_master else {}
        title = one_line(title or Path(path).stem)[:NAME_LIMIT]
        play = PlayState(id=0, game=game_named(game).id, title=title, rules=rules)
        return cls(Store.create(Path(path), play), dice)

    @classmethod
    def open(cls, path: str | PathLike[str], *, dice: Dice | None = None) -> Self:
        return cls(Store(Path(path)), dice)

    def close(self) -> None:
        self.store.close()

    def __fspath__(self) -> str:
        """So that whatever takes a campaign's path, such as `forecast`, takes it too."""
        return str(self.store.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, line: str, seat: Seat = GAME_MASTER) -> Action:
        from rollkeeper.referee.command_line import read_line

        return read_line(line, state=self.store.state(), seat=seat)

    def play(self, line: str, *, seat: str | Seat = GAME_MASTER, picture: bytes = b"") -> Json:
        """Run a command, and give what `--json` prints. `picture` is for its `--picture`.

        No line reads or writes any other file, so it is safe to pass on what a user typed.
        """
        seat = self._seat(seat)
        action = self.read(line, seat)
        action = action.with_pictures(lambda _: prepare(picture)) if picture else action
        return self.referee.perform(action, seat).as_json()

    def do(self, verb: str, given: Mapping[str, object], *, seat: str | Seat = GAME_MASTER) -> Json:
        """Run a command from its fields, which need no quoting."""
        action = action_for(verb, self.store.game)(given)
        return self.referee.perform(action, self._seat(seat)).as_json()

    def join(self, name: str, *plays: str) -> None:
        """Seat a player, unless they are seated, and give them these characters."""
        from rollkeeper.seats import seating

        if not 0 < len(name := one_line(name)) <= NAME_LIMIT:
            raise UnreadableError(f"A player's name has 1 to {NAME_LIMIT} characters: give one.")
        with self.store.transaction(write=True):
            player = seating.namesake(seating.read(self.store), name)
            if player is None:
                player = seating.Player(f"program-{seating.new_token()[:12]}", name)
                seating.sit(self.store, player)
            found = [seating.find_playable(self.store.state(), GAME_MASTER, who) for who in plays]
            seating.grant(self.store, player.id, (who.id for who in found))

    def _seat(self, seat: str | Seat) -> Seat:
        """Only a whole name will do, as part of one could act for somebody else."""
        if isinstance(seat, Seat):
            return seat
        from rollkeeper.seats import seating

        seats = seating.read(self.store)
        if not isinstance(seat, str) or not (player := seating.namesake(seats, seat)):
            raise UnknownError(f"Nobody called {seat!r:.80} has a seat: join them first.")
        return seats.seat_for(player)

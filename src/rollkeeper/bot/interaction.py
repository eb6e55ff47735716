"""Who is asking, and of which campaign."""

from dataclasses import dataclass

from rollkeeper.bot.binding import BoundCampaign
from rollkeeper.bot.exchange import Exchange
from rollkeeper.bot.mirror import Mirror
from rollkeeper.errors import ForbiddenError, NoCampaignError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.model.records import State
from rollkeeper.referee.referee import Referee
from rollkeeper.referee.runner import ActionRunner
from rollkeeper.seats.visibility import Seat


@dataclass(frozen=True)
class Interaction:
    exchange: Exchange
    runner: ActionRunner
    seat: Seat
    mirror: Mirror | None
    """None where no campaign is bound."""

    @property
    def bound(self) -> BoundCampaign | None:
        return self.mirror.campaign if self.mirror else None

    @property
    def game(self) -> GameInfo:
        return self.bound.store.game if self.bound else NO_GAME

    @property
    def campaign(self) -> BoundCampaign:
        if self.bound is None:
            raise NoCampaignError("This channel has no campaign")
        return self.bound

    def mastered(self) -> BoundCampaign:
        if not self.seat.gm:
            raise ForbiddenError("That is not for players: ask the game master.")
        return self.campaign

    def state(self) -> State:
        """It belongs in a thread."""
        return Referee(self.bound.store if self.bound else None).state()

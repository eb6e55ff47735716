"""ARC's hit-dice combat."""

from rollkeeper.games.arc.strikes.landing import land
from rollkeeper.games.arc.strikes.odds import strike_odds
from rollkeeper.games.arc.strikes.rules import Attack, strike

__all__ = ["Attack", "land", "strike", "strike_odds"]

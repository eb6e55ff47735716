"""A referee for Solar Blades & Cosmic Spells and ARC hit-dice combat. See docs/library.md."""

from collections.abc import Callable, Iterable
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

from rollkeeper import dice as _dice
from rollkeeper.chance import Distribution, chances, die
from rollkeeper.chance import expression_odds as _expression_odds
from rollkeeper.chance import simulate as _simulate
from rollkeeper.dice import Dice, GivenDice, RandomDice, Roll
from rollkeeper.dice.hit_chart import rhydin as _rhydin
from rollkeeper.errors import NeedsDiceError, RollkeeperError
from rollkeeper.errors import UnreadableError as _UnreadableError

if TYPE_CHECKING:
    from rollkeeper.campaign import Campaign
    from rollkeeper.chance.sorted_pools import pool_odds
    from rollkeeper.rules.house import HouseRules
__all__ = [
    "Campaign",
    "Dice",
    "Distribution",
    "GivenDice",
    "HouseRules",
    "NeedsDiceError",
    "RandomDice",
    "Roll",
    "RollkeeperError",
    "chances",
    "die",
    "forecast",
    "odds",
    "pool_odds",
    "roll",
    "simulate",
]

_RANDOM = RandomDice()
_LATE = {"Campaign": "campaign", "HouseRules": "rules.house", "pool_odds": "chance.sorted_pools"}
"""Names that are loaded on first use, to spare every command's start-up."""


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _LATE:
            return getattr(import_module(f"rollkeeper.{_LATE[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def roll(
    expression: str,
    *,
    faces: Iterable[int] | None = None,
    seed: int | None = None,
    dialect: str = "default",
) -> Roll:
    """Roll dice notation: with real randomness, with `faces` rolled by hand, or from a `seed`."""
    if faces is None:
        source = _RANDOM if seed is None else RandomDice(seed)
        return _dice.roll(expression, source, dialect=dialect, chart=_rhydin)
    if seed is not None:
        raise _UnreadableError("Give a seed or faces, not both.")
    given = GivenDice(faces)
    rolled = _dice.roll(expression, given, dialect=dialect, chart=_rhydin)
    given.finish()
    return rolled


def odds(expression: str, *, depth: int = 9, dialect: str = "default") -> Distribution:
    """The exact odds of dice notation, where each die explodes at most `depth` times."""
    return _expression_odds(expression, dialect=dialect, chart=_rhydin, depth=depth)


def simulate(
    expression: str | Callable[[Dice], int],
    *,
    trials: int = 10_000,
    seed: int | None = None,
    dialect: str = "default",
) -> Distribution:
    """Estimate the odds of notation, or of a function of a dice source, in so many `trials`."""
    return _simulate(expression, trials=trials, seed=seed, dialect=dialect, chart=_rhydin)


def forecast(
    campaign: str | PathLike[str],
    encounter: str | None = None,
    *,
    trials: int = 2000,
    seed: int | None = None,
    tactics: str = "random",
    what_if: str = "",
) -> dict[str, Any]:
    """How a fight in a campaign file would go, with the keys of the `forecast` command."""
    from rollkeeper.campaign import Campaign

    given = {"encounter": encounter, "trials": trials, "seed": seed, "tactics": tactics}
    with Campaign.open(campaign) as opened:
        opened.referee.progress = lambda done, total: None
        return opened.do("forecast", given | {"what-if": what_if})

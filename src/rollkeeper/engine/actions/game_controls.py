"""What a game puts on the screens, besides its sheets."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field
from pathlib import Path

from rollkeeper.engine.scene.answer import Offer
from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.records import State
from rollkeeper.model.sheet_parts import Scoreboard, Shortcut
from rollkeeper.seats.visibility import Seat


@frozen
class OddsTopic:
    """A question that the odds page can put to an action."""

    title: str
    verb: str
    asks: Mapping[str, str]
    """Each field's "label" or "label=initial value", by its key."""
    fixed: Mapping[str, object] = field(default_factory=dict)


@frozen
class Sample:
    """A ready campaign, which the lobby offers."""

    title: str
    script: Path
    """The commands that make it, one to a line."""
    summary: str = ""


@frozen_kw
class Controls:
    """The game part that adds the game's own buttons."""

    offers: Callable[[State, Seat], Iterable[Offer]] = lambda state, seat: ()
    """What the seat can do next, besides answering a question or a call."""
    scoreboards: Callable[[State], Mapping[str, Sequence[Scoreboard]]] = lambda state: {}
    """The matches in play, by the JSON key of their scores."""
    idle_options: Callable[[State], Collection[str]] = lambda state: ()
    """Options and house rules to hide, as the current house rules make them irrelevant."""
    newcomers: tuple[Shortcut, ...] = ()
    """The buttons that add combatants, the players' first. Default: one for each verb."""
    tools: tuple[Shortcut, ...] = ()
    """For the game master's toolbar."""
    odds_topics: Mapping[str, OddsTopic] = field(default_factory=dict)
    samples: tuple[Sample, ...] = ()
    """The first is the one meant when none is named."""

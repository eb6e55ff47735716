"""A sheet as data. A game fills it in, and the terminal, page, printout and Discord draw it."""

from dataclasses import field
from typing import Literal

from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.codec import Json


@frozen
class Stat:
    """One number or phrase on a sheet. Unless it is public, only its player reads it."""

    label: str
    value: int | str
    full: int | str | None = None
    style: Literal["score", "gauge", "pips", "tally", "fact", "text", "box", "unshown"] = "score"
    """A tally is a small number with no roll of its own. A fact is left out while it is 0. A box is
    only for print, where the rank is too small. One that is unshown is only in the JSON."""
    public: bool = False
    key: str = ""
    """Its key in JSON, with max_ before it for a full number. Default: the label's."""
    mark: str = ""
    """A word beside it, such as "invoked"."""
    temporary: int = 0
    """How much of a gauge is lost for now."""

    @property
    def json_key(self) -> str:
        return self.key or "_".join(self.label.lower().split())

    def as_json(self) -> Json:
        key = self.json_key
        return {key: self.value} | ({f"max_{key}": self.full} if type(self.full) is int else {})


@frozen
class Tile:
    """A button that makes a roll. The page works out its chance from the action."""

    label: str
    verb: str
    arguments: Json
    stat: Stat | None = None
    goal: str = "success"
    """What follows the chance, as in "60% to hit"."""
    by: int | None = None
    """On a shared sheet: who rolls. Only their player and the game master get the tile."""
    form: bool = False
    """It opens the action's form, and does not roll at once."""
    item: int | None = None
    """The item whose traits it shows."""


@frozen
class Shortcut:
    """A button that opens an action's form, partly filled in."""

    label: str
    verb: str
    arguments: Json = field(default_factory=dict)
    gm: bool = False


@frozen
class Feature:
    """Something that a combatant knows or can do, which is no item: an ability, a power."""

    group: str
    """The heading that it is listed under."""
    name: str
    note: str = ""
    uses: Stat | None = None
    """How many are left. Its label says when they refill."""
    use: Shortcut | None = None
    edit: Shortcut | None = None


@frozen
class Station:
    """Someone's place aboard a shared combatant, with what they can do there."""

    title: str
    tiles: tuple[Tile, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    by: int | None = None
    """On the shared sheet: whose it is. Only their player and the game master get it."""
    aboard: int | None = None
    """On their own sheet: the shared one, whose health and effects it shows."""


@frozen_kw
class Sheet:
    """A game's part of a combatant's sheet. The engine adds health, effects, gear and notes."""

    rank: str = ""
    """A few words beside the name. Of a foe, only the game master reads them."""
    stats: tuple[Stat, ...] = ()
    tiles: tuple[Tile, ...] = ()
    attacks: tuple[Tile, ...] = ()
    """Attacks besides those with their weapons. The page adds the argument `target`."""
    unarmed: bool = True
    """Whether they can attack without a weapon while they have one."""
    stations: tuple[Station, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    features: tuple[Feature, ...] = ()
    details: tuple[str, ...] = ()
    """Phrases that follow the rank on the page."""
    traits: tuple[str, ...] = ()
    """Phrases that follow it in print."""
    warning: str = ""

    @property
    def grouped_features(self) -> dict[str, list[Feature]]:
        groups: dict[str, list[Feature]] = {}
        for feature in self.features:
            groups.setdefault(feature.group, []).append(feature)
        return groups


@frozen
class Scoreboard:
    """A match between combatants, which everyone who can see them all may follow."""

    id: int
    """Its record's id. The offers for that record are its buttons."""
    title: str
    scores: dict[int, int]
    """By combatant."""
    goal: int
    standing: str
    """A sentence: the result, or what is to happen next."""
    winner: int | None = None

    @property
    def decided(self) -> bool:
        """Someone has won, or all have reached the goal and drawn."""
        return self.winner is not None or min(self.scores.values()) >= self.goal

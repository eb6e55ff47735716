"""The part of a game that is plain data, which is all that a state and its file need of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from rollkeeper.frozen import frozen_kw
from rollkeeper.model.house_rules import CommonRules
from rollkeeper.model.pictures import Tone

Part = TypeVar("Part")


@frozen_kw
class Labels:
    """The game part that says what to call things."""

    short_title: str = ""
    order: int = 100
    """Its place in lists. The first game is the default."""
    own_command: bool = True
    """In Discord its verbs go under one command, named by its id."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Words that people bring from elsewhere, each with the verb or choice that it means."""
    terms: tuple[str, ...] = ()
    """Words whose capitals a label keeps, such as HP."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """Each game word as the screens spell it, with a sentence or two for a newcomer. A word is
    found whole, in any case, and with or without a plural s."""
    rank: str = "Rank"
    gear: str = "Gear"
    gear_tiles: str = "Gear"
    gear_gauge: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameInfo:
    """Every installed game is a Game, which adds the methods that say what happens."""

    id: str
    """Saved in campaigns, and the name of its entry point."""
    title: str
    actions: tuple[str, ...]
    """The modules or packages that define its actions and answer handlers."""
    adds: Mapping[str, type[Any]]
    """Each verb that adds a combatant or an item, with its kind. The first is the players'."""
    records: tuple[type[Any], ...] = ()
    """Its other kinds of record. One that is saved under a common kind's name replaces it."""
    outcomes: Mapping[str, Tone] = field(default_factory=dict)
    """Each outcome's tone for the roller. A tile shows the chance of the good ones."""
    house_rules: type[CommonRules] = CommonRules
    pools: Mapping[str, str] = field(default_factory=dict)
    """The pools that can be lost and restored, each with its label."""
    rising: tuple[str, ...] = ()
    """The pools that begin empty, and that harm fills."""
    effect_kinds: tuple[str, ...] = ()
    """Those that can be put on by hand, besides "condition" and "dead"."""
    party_gear: bool = False
    """Whether the party as a whole owns items."""
    referee: str = "the game master"
    attack_verb: str = ""
    """An action with the fields attacker, target and with. It gives each sheet attack tiles."""
    parts: tuple[object, ...] = ()
    """Optional parts, such as Labels. Each class is defined beside the code that reads it."""
    late_parts: Callable[[], tuple[object, ...]] = tuple
    """Gives further parts, whose modules are loaded only when one is first asked for."""

    @cached_property
    def _late_parts(self) -> dict[type, Any]:
        return {kind: part for part in self.late_parts() for kind in type(part).__mro__}

    @cached_property
    def _parts(self) -> dict[type, Any]:
        return {kind: part for part in self.parts for kind in type(part).__mro__}

    def part(self, kind: type[Part]) -> Part:
        """Its own part of this class, or else one with all the defaults."""
        found: Part = self._parts.get(kind) or self._parts.setdefault(
            kind, self._late_parts.get(kind) or kind()
        )
        return found

    @property
    def labels(self) -> Labels:
        return self.part(Labels)

    @property
    def name(self) -> str:
        return self.labels.short_title or self.title

    @cached_property
    def kinds(self) -> dict[str, type[Any]]:
        """Every kind of record, by the name that it is saved under."""
        return {}

    def adding(self, kind: type) -> list[str]:
        """The verbs that add this kind of record."""
        return [verb for verb, added in self.adds.items() if issubclass(added, kind)]

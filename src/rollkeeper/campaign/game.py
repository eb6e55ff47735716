"""All that Rollkeeper knows of a game. docs/new-game.md builds one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollkeeper.campaign.entry import Tone
from rollkeeper.campaign.records import COMMON_KINDS, Combatant, Item, Record
from rollkeeper.campaign.sheet_parts import Scoreboard, Sheet, Shortcut
from rollkeeper.errors import IllegalError
from rollkeeper.house_rules import CommonRules

if TYPE_CHECKING:
    from rollkeeper.campaign.state import State
    from rollkeeper.campaign.visibility import Seat
    from rollkeeper.commands.tables.uses import TableUse
    from rollkeeper.engine.answer import Offer
    from rollkeeper.engine.editable import Editable
    from rollkeeper.engine.scene import Scene
    from rollkeeper.tables import RowEffect, Table


@dataclass(frozen=True)
class OddsTopic:
    """A question that the odds page can put to an action."""

    title: str
    verb: str
    asks: Mapping[str, str]
    """Each field with its label, and after an equals sign its first value."""
    fixed: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """The fields say what a game has. A subclass overrides the methods to say what happens.

    Every command in a campaign loads its Game, so one that is large imports its actions late.
    """

    id: str
    """Saved in campaigns, and the name of its entry point."""
    title: str
    actions: tuple[str, ...]
    """The modules or packages that define its actions."""
    adds: Mapping[str, type[Combatant] | type[Item]]
    """Each verb that adds a combatant or an item, with its kind. The first is the players'."""
    records: tuple[type[Record], ...] = ()
    """Its other kinds of record. One that is saved under a common kind's name replaces it."""
    outcomes: Mapping[str, Tone] = field(default_factory=dict)
    """How each feels to whoever rolled it. A tile shows the chance of the good ones."""
    house_rules: type[CommonRules] = CommonRules
    pools: Mapping[str, str] = field(default_factory=dict)
    """What can be lost and restored, each with its word."""
    recapped_pools: Mapping[str, str] = field(default_factory=dict)
    """Those whose losses a recap tells."""
    second_chances: tuple[str, ...] = ()
    """The verbs that may take such a loss back."""
    milestones: tuple[str, ...] = ()
    """The verbs whose first line a recap tells."""
    referee: str = "the game master"
    attack_verb: str = ""
    """An action with the fields attacker, target and with. It gives each sheet attack tiles."""
    short_title: str = ""
    order: int = 100
    """Its place in lists. The first game is the default."""
    own_command: bool = True
    """In Discord its verbs go under one command, named by its id."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Words that people bring from elsewhere, each with the verb or choice that it means."""
    terms: tuple[str, ...] = ()
    """Words that a label spells just so."""
    effect_kinds: tuple[str, ...] = ()
    """Those that can be put on by hand, besides "condition" and "dead"."""
    players_set: tuple[str, ...] = ()
    """What a player may set on their own sheet, besides notes."""
    party_gear: bool = False
    """Whether the party as a whole owns items."""
    rank_title: str = "Rank"
    gear_title: str = "Gear"
    gear_tiles_title: str = "Gear"
    gear_gauge: str = ""
    """The label of its items' gauge."""
    newcomers: tuple[Shortcut, ...] = ()
    """The buttons that add combatants, the players' first. Default: one for each verb."""
    foe_options: Mapping[str, str] = field(default_factory=dict)
    """What makes a combatant a foe, where an imported row does not say otherwise."""
    tools: tuple[Shortcut, ...] = ()
    """For the game master's toolbar."""
    odds_topics: Mapping[str, OddsTopic] = field(default_factory=dict)
    unsimulated: tuple[str, ...] = ()
    """What a forecast leaves out."""
    sample: tuple[str, Path] | None = None
    """The title of a ready campaign, and the script that makes it."""

    @property
    def name(self) -> str:
        return self.short_title or self.title

    @cached_property
    def kinds(self) -> dict[str, type[Record]]:
        """Every kind of record, by the name that it is saved under."""
        own = dict.fromkeys([*self.records, *self.adds.values()])
        if len({kind.saved_as for kind in own}) < len(own):
            raise TypeError(f"Two of {self.title}'s kinds of record are saved under one name.")
        return {kind.saved_as: kind for kind in (*COMMON_KINDS, *own)}

    def adding(self, kind: type[Record]) -> list[str]:
        """The verbs that add this kind of record."""
        return [verb for verb, added in self.adds.items() if issubclass(added, kind)]

    def added_by(self, record: Combatant | Item) -> str:
        """The verb whose options say what can be set on a record."""
        return next(iter(self.adding(type(record))), "item" if isinstance(record, Item) else "")

    def sheet(self, state: "State", who: Any) -> Sheet:
        return Sheet()

    def scoreboards(self, state: "State") -> Mapping[str, Sequence[Scoreboard]]:
        """The matches in play, under the key that programs read their scores by."""
        return {}

    def offers(self, state: "State", seat: "Seat") -> Iterable["Offer"]:
        """What the seat can do next, besides answering a question."""
        return ()

    def editable(self, record: Any) -> Mapping[str, "Editable | None"]:
        """What `set` changes besides the adding verb's options, or otherwise. None is fixed."""
        return {}

    def idle_options(self, state: "State") -> Collection[str]:
        """Options and house rules that mean little under the present house rules."""
        return ()

    def rest(self, scene: "Scene", who: Any) -> None:
        scene.say(f"{who.name} rests.", about=who)

    def after_damage(self, scene: "Scene", before: Any, amount: int, kind: str) -> None:
        """`before` is the combatant as they were. The kind is empty for ordinary damage."""

    def after_answer(self, scene: "Scene", question: Any) -> None:
        """Carry on with whatever was waiting for a question, once its own rule has run."""

    def after_healing(self, scene: "Scene", who: Any, amount: int) -> None:
        return

    def begin_turn(self, scene: "Scene", who: Any) -> None:
        return

    def begin_round(self, scene: "Scene") -> None:
        return

    def end_encounter(self, scene: "Scene") -> None:
        return

    def begin_adventure(self, scene: "Scene") -> None:
        return

    def take_turn(self, scene: "Scene", who: Any, foe: Any) -> None:
        """Act for a combatant in a simulated fight."""
        raise IllegalError(f"{self.title} does not say how its combatants attack: play it out.")

    def attackers(self, state: "State", who: Any) -> Sequence[Combatant]:
        """Who attacks on their turn in a forecast, such as a crew. With none they take no part."""
        return [who]

    def fights_by_profile(self, state: "State", who: Any) -> bool:
        """Whether their attacks and rounds depend on nobody's present health, and on no third party
        that the handler does not look round for. A simulation can then remember its steps.
        """
        return False

    def stand_in(self, word: str, record_id: int) -> Combatant | None:
        """A combatant for a simulated fight, made of bare numbers or dice."""
        return None

    def table_uses(self) -> Mapping[str, "TableUse"]:
        """What its rules can draw on a group's own table for."""
        return {}

    def built_in_tables(self) -> Sequence["Table"]:
        return ()

    def carry_out(
        self, scene: "Scene", effects: Sequence["RowEffect"], roller: Any, target: Any
    ) -> None:
        """Do what the drawn rows of a table say. Either combatant may be None."""

"""Solar Blades as Rollkeeper sees it. Its actions are imported late, as Game says."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rollkeeper.campaign.game import OddsTopic
from rollkeeper.campaign.records import Combatant, Item
from rollkeeper.campaign.sheet_parts import Sheet, Shortcut
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat
from rollkeeper.engine.answer import Offer
from rollkeeper.games.solar.offers import solar_offers
from rollkeeper.games.solar.records import (
    Being,
    Character,
    EnemyVehicle,
    Opponent,
    Resource,
    SolarCall,
    SolarEffect,
    SolarQuestion,
    Vehicle,
)
from rollkeeper.games.solar.rules.archetypes import Period
from rollkeeper.games.solar.rules.attribute import ATTRIBUTES
from rollkeeper.games.solar.rules.house import SolarRules
from rollkeeper.games.solar.rules.vehicles import BREAKDOWNS
from rollkeeper.games.solar.sheet import character_sheet, opponent_sheet
from rollkeeper.games.solar.vehicle_sheet import vehicle_sheet, with_post
from rollkeeper.games.wounds.game import WOUND_ACTIONS, WOUND_KINDS, WoundGame
from rollkeeper.games.wounds.records import Body

if TYPE_CHECKING:
    from rollkeeper.commands.tables.uses import TableUse
    from rollkeeper.engine.editable import Editable
    from rollkeeper.engine.scene import Scene
    from rollkeeper.games.wounds.actions.combat_rules import CombatRules


def _refill(scene: "Scene", period: Period) -> None:
    from rollkeeper.games.solar.actions import abilities, defending

    defending.ready_blocks(scene)
    abilities.refill(scene, period)


class SolarGame(WoundGame):
    def sheet(self, state: State, who: Character | Opponent | Vehicle) -> Sheet:
        if isinstance(who, Vehicle):
            return vehicle_sheet(state, who)
        if isinstance(who, Character):
            return with_post(state, who, character_sheet(state, who))
        return opponent_sheet(state, who)

    def added_by(self, record: Combatant | Item) -> str:
        return "vehicle" if isinstance(record, Vehicle) else super().added_by(record)

    def offers(self, state: State, seat: Seat) -> Iterable[Offer]:
        return solar_offers(state, seat)

    def editable(self, record: Being | Resource) -> Mapping[str, "Editable | None"]:
        from rollkeeper.games.solar.actions.editing import solar_editable

        return solar_editable(record)

    def idle_options(self, state: State) -> Collection[str]:
        gritty = state.rules_of(SolarRules).gritty_criticals
        return () if gritty else ("type", "aim", "temporary", "criticals")

    def combat_rules(self) -> "CombatRules":
        from rollkeeper.games.solar.actions.gritty import SolarCombat

        return SolarCombat()

    def rest(self, scene: "Scene", who: Being) -> None:
        from rollkeeper.games.solar.actions.resting import recover

        recover(scene, who)

    def after_damage(self, scene: "Scene", before: Being, amount: int, kind: str) -> None:
        from rollkeeper.games.solar.actions.injuries import after_damage

        after_damage(scene, before, amount, kind)

    def after_healing(self, scene: "Scene", who: Body, amount: int) -> None:
        super().after_healing(scene, who, amount)
        if isinstance(who, Being) and who.nonlethal:
            scene.state.update(who, nonlethal=who.nonlethal_lost)

    def after_answer(self, scene: "Scene", question: SolarQuestion) -> None:
        from rollkeeper.games.solar.actions.fighting import after_answer

        after_answer(scene, question)

    def take_turn(self, scene: "Scene", who: Body, foe: Body) -> None:
        from rollkeeper.games.solar.actions.simulating import crew_fires

        if isinstance(who, Vehicle) and who.role == "shared":
            crew_fires(scene, who, foe)
        else:
            super().take_turn(scene, who, foe)

    def attackers(self, state: State, who: Body) -> Sequence[Body]:
        from rollkeeper.games.solar.actions.simulating import attackers

        return attackers(state, who)

    def fights_by_profile(self, state: State, who: Being) -> bool:
        # Nonlethal damage is reckoned from present health, and a vehicle needs its crew.
        return not (who.nonlethal or isinstance(who, Vehicle))

    def begin_turn(self, scene: "Scene", who: Being) -> None:
        from rollkeeper.games.solar.actions import maneuvers

        maneuvers.begin_turn(scene, who)

    def begin_round(self, scene: "Scene") -> None:
        from rollkeeper.games.solar.actions import breakdowns

        _refill(scene, "round")
        super().begin_round(scene)
        breakdowns.begin_round(scene)

    def end_encounter(self, scene: "Scene") -> None:
        from rollkeeper.games.solar.actions.luck_rolls import roll_what_is_owed
        from rollkeeper.games.solar.actions.resources import fall_due

        roll_what_is_owed(scene)
        super().end_encounter(scene)
        _refill(scene, "encounter")
        fall_due(scene, "encounter")

    def begin_adventure(self, scene: "Scene") -> None:
        from rollkeeper.games.solar.actions import advancing, gear, luck_rolls, resources

        luck_rolls.roll_what_is_owed(scene)
        for who in scene.state.all(Character):
            luck_rolls.refresh(scene, who)
            gear.restore_credits(scene, who)
            # The first adventure's beginning finishes none.
            if scene.state.story.adventure > 1:
                advancing.finish_adventure(scene, who)
        _refill(scene, "adventure")
        resources.fall_due(scene, "encounter", "adventure")

    def table_uses(self) -> Mapping[str, "TableUse"]:
        from rollkeeper.commands.tables.uses import TableUse

        own = {
            f"solar-{each}": TableUse(f"Solar Blades {each}s") for each in ("critical", "fumble")
        }
        own["solar-backlash"] = TableUse("the Backlash of powers")
        own["solar-vehicle-critical"] = TableUse("critical hits on vehicles")
        return {**super().table_uses(), **own}


_ODDS = {"odds": True}
_DICE = {"positive": "Positive Dice", "negative": "Negative Dice"}
_TOPICS = {
    "test": OddsTopic("Attribute Test", "test", {
        "name": "Score=12", "difficulty": "Difficulty=2", **_DICE,
    }, _ODDS),
    "test-grid": OddsTopic("Score against Difficulty", "grid", {
        **_DICE, "rows": "Scores=3-18", "columns": "Difficulties=0-6", "outcome": "Outcome",
    }, {"roll": "test"}),
    "threat": OddsTopic("Opponent's roll", "threat", {
        "opponent": "Opponent's HD=3", "name": "Score=12", "level": "Level", **_DICE,
    }, _ODDS),
    "resist": OddsTopic("Resisted Test", "resist", {
        "first": "First score=12", "second": "Second score=9", "difficulty": "First's Difficulty",
        "second-difficulty": "Second's Difficulty",
    }, _ODDS),
    "luck": OddsTopic("Luck running down", "rundown", {"name": "Luck=4", "rolls": "Rolls"}),
    "lasts": OddsTopic("How long a resource lasts", "lasts", {
        "owner": "Durability=3", "rolls": "Rolls",
    }),
}  # fmt: skip

GAME = SolarGame(
    id="solar",
    title="Solar Blades & Cosmic Spells",
    short_title="Solar Blades",
    order=1,
    own_command=False,
    referee="the Overlord",
    actions=(WOUND_ACTIONS, "rollkeeper.games.solar.actions"),
    adds={"character": Character, "opponent": Opponent, "vehicle": Vehicle, "item": Resource},
    records=(SolarEffect, SolarCall, SolarQuestion, EnemyVehicle),
    house_rules=SolarRules,
    outcomes={
        **dict.fromkeys(("critical", "success", "lucky", "holds", "bought", "improved"), "good"),
        **dict.fromkeys(("hindered", "worn", "refused", "tie"), "mixed"),
        **dict.fromkeys(("failure", "fumble", "unlucky", "depleted", "short"), "bad"),
        **dict.fromkeys(("first", "second", "neither", "unchanged"), "plain"),
    },
    pools={name: name.title() for name in ("sanity", *ATTRIBUTES)},
    attack_verb="attack",
    synonyms={"hp": "vitality", "check": "test"},
    terms=("Credits", "HD", "Hull", "Level", "Luck", "Sanity", "Vitality"),
    effect_kinds=("positive", "negative", "exposed", "curse", *WOUND_KINDS, *BREAKDOWNS),
    players_set=("concept", "complication"),
    party_gear=True,
    recapped_pools={"luck": "Luck", "sanity": "Sanity"},
    second_chances=("push", "allow", "invoke"),
    milestones=("advance",),
    gear_tiles_title="Durability",
    gear_gauge="Durability",
    tools=(Shortcut("Call for a roll", "call"),),
    unsimulated=("pushes", "Luck", "powers", "Rapid Fire", "Autofire", "piloting", "fires aboard"),
    odds_topics=_TOPICS,
    sample=("The Glass Dunes", Path(__file__).with_name("sample.txt")),
)

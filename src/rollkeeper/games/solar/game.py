"""The Solar Blades game definition and its hooks."""

from pathlib import Path

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import simulate_turn
from rollkeeper.games.blows.verbs import WOUND_KINDS
from rollkeeper.games.criticals import bleeding
from rollkeeper.games.criticals.table_uses import table_rules
from rollkeeper.games.solar import guide
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters import abilities, advancing, resting
from rollkeeper.games.solar.characters.archetype_rules import Period
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.characters.sheet import character_sheet, opponent_sheet
from rollkeeper.games.solar.combat import defending, fighting, rules, simulating
from rollkeeper.games.solar.combat.gritty import SolarCombat
from rollkeeper.games.solar.combat.records import SolarQuestion
from rollkeeper.games.solar.editing import solar_editable
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear import durability, verbs
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.glossary import GLOSSARY
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.luck import luck_rolls
from rollkeeper.games.solar.offers import solar_offers
from rollkeeper.games.solar.records import Being, Opponent
from rollkeeper.games.solar.vehicles import breakdowns, maneuvers
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS
from rollkeeper.games.solar.vehicles.sheet import vehicle_sheet, with_post

_COMBAT = SolarCombat()


def _refill(scene: rk.Scene, period: Period) -> None:
    defending.ready_blocks(scene)
    abilities.refill(scene, period)


class SolarGame(rk.Game):
    rest = staticmethod(resting.recover)
    after_answer = staticmethod(fighting.after_answer)
    begin_turn = staticmethod(maneuvers.begin_turn)

    def sheet(self, state: rk.State, who: Character | Opponent | Vehicle) -> rk.Sheet:
        if isinstance(who, Vehicle):
            return vehicle_sheet(state, who)
        if isinstance(who, Character):
            return with_post(state, who, character_sheet(state, who))
        return opponent_sheet(state, who)

    def after_damage(self, scene: rk.Scene, before: Being, amount: int, kind: str) -> None:
        who = scene.state.now(before)
        if kind == "nonlethal" or (before.nonlethal and kind != "temporary"):
            left = rules.after_damage(
                before.nonlethal_lost, before.health, amount, lethal=kind != "nonlethal"
            )
            who = scene.state.update(who, nonlethal=left)
            if who.unconscious != before.unconscious:
                state = "only unconscious" if who.unconscious else "no longer only unconscious"
                scene.say(f"{who.name} is {state}.", about=who)
        fell = before.health > before.temporary and who.health <= who.temporary
        if fell and isinstance(who, Character):
            abilities.offer_second_wind(scene, who)
        elif fell and isinstance(who, Vehicle):
            line = f"{who.name} is out of the fight: the rest is the Overlord's call."
            scene.say(line, about=who)

    def after_healing(self, scene: rk.Scene, who: Being, amount: int) -> None:
        bleeding.stop_bleeding(scene, who, amount)
        if who.nonlethal:
            scene.state.update(who, nonlethal=who.nonlethal_lost)

    def take_turn(self, scene: rk.Scene, who: Being, foe: Being) -> None:
        if isinstance(who, Vehicle) and who.role == "shared":
            simulating.crew_fires(scene, who, foe)
        elif isinstance(who, Vehicle):
            simulate_turn(scene, who, foe, _COMBAT.attack, ranged=True, vehicle=who.id)
        else:
            ranged = isinstance(who, Opponent) and who.ranged
            simulate_turn(scene, who, foe, _COMBAT.attack, ranged=ranged)

    def begin_round(self, scene: rk.Scene) -> None:
        _refill(scene, "round")
        bleeding.bleed(scene)
        breakdowns.begin_round(scene)

    def end_encounter(self, scene: rk.Scene) -> None:
        luck_rolls.roll_what_is_owed(scene)
        bleeding.tell_who_bleeds(scene)
        _refill(scene, "encounter")
        durability.fall_due(scene, "encounter")

    def begin_adventure(self, scene: rk.Scene) -> None:
        luck_rolls.roll_what_is_owed(scene)
        for who in scene.state.all(Character):
            luck_rolls.refresh(scene, who)
            verbs.restore_credits(scene, who)
            # When the first adventure begins, none has been finished.
            if scene.state.play.adventure > 1:
                advancing.finish_adventure(scene, who)
        _refill(scene, "adventure")
        durability.fall_due(scene, "encounter", "adventure")


def _idle_options(state: rk.State) -> tuple[str, ...]:
    gritty = state.rules_of(SolarRules).gritty_criticals
    return () if gritty else ("type", "aim", "temporary", "criticals", "using")


_ODDS = {"odds": True}
_DICE = {"positive": "Positive Dice", "negative": "Negative Dice"}
_TOPICS = {
    "test": rk.OddsTopic("Attribute Test", "test", {
        "name": "Score=12", "difficulty": "Difficulty=2", **_DICE,
    }, _ODDS),
    "test-grid": rk.OddsTopic("Score against Difficulty", "grid", {
        **_DICE, "rows": "Scores=3-18", "columns": "Difficulties=0-6", "outcome": "Outcome",
    }, {"roll": "test"}),
    "threat": rk.OddsTopic("Opponent's roll", "threat", {
        "opponent": "Opponent's HD=3", "name": "Score=12", "level": "Level", **_DICE,
    }, _ODDS),
    "resist": rk.OddsTopic("Resisted Test", "resist", {
        "first": "First score=12", "second": "Second score=9", "difficulty": "First's Difficulty",
        "second-difficulty": "Second's Difficulty",
    }, _ODDS),
    "luck": rk.OddsTopic("Luck running down", "rundown", {"name": "Luck=4", "rolls": "Rolls"}),
    "lasts": rk.OddsTopic("How long a resource lasts", "lasts", {
        "owner": "Durability=3", "rolls": "Rolls",
    }),
}  # fmt: skip

_LABELS = rk.Labels(
    short_title="Solar Blades", order=1, own_command=False,
    synonyms={"hp": "vitality", "check": "test"},
    terms=("Credits", "HD", "Hull", "Level", "Luck", "Sanity", "Vitality"),
    gear_tiles="Durability", gear_gauge="Durability", glossary=GLOSSARY,
)  # fmt: skip
_CONTROLS = rk.Controls(
    offers=lambda state, seat: (*solar_offers(state, seat), *guide.offers(state, seat)),
    idle_options=_idle_options,
    tools=(rk.Shortcut("Call for a roll", "call"),),
    odds_topics=_TOPICS,
    samples=(
        rk.Sample("The Glass Dunes", Path(__file__).with_name("sample.txt")),
        rk.Sample(
            guide.TITLE,
            Path(__file__).with_name("solo.txt"),
            "Play alone, and learn the rules in about ten minutes.",
        ),
    ),
)
_FORECASTING = rk.Forecasting(
    left_out=("pushes", "Luck", "powers", "Rapid Fire", "Autofire", "piloting", "fires aboard"),
    attackers=simulating.attackers,
    # Nonlethal damage depends on current health, and a vehicle depends on its crew.
    can_memoise=lambda who: not (who.nonlethal or isinstance(who, Vehicle)),
)
_TABLE_USES = {
    "solar-critical": rk.TableUse("Solar Blades criticals"),
    "solar-fumble": rk.TableUse("Solar Blades fumbles"),
    "solar-backlash": rk.TableUse("the Backlash of powers"),
    "solar-vehicle-critical": rk.TableUse("critical hits on vehicles"),
}

GAME = SolarGame(
    id="solar",
    title="Solar Blades & Cosmic Spells",
    referee="the Overlord",
    actions=("rollkeeper.games.blows", "rollkeeper.games.criticals", "rollkeeper.games.solar"),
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
    effect_kinds=("positive", "negative", "exposed", "curse", *WOUND_KINDS, *BREAKDOWNS),
    party_gear=True,
    parts=(
        _LABELS,
        _CONTROLS,
        _FORECASTING,
        _COMBAT,
        rk.Editing(fields=solar_editable, players_set=("concept", "complication")),
        rk.Recapping({"luck": "Luck", "sanity": "Sanity"}),
        table_rules(_COMBAT, _TABLE_USES),
    ),
)

"""The Solar Blades game definition and its hooks.

Its actions are imported late, since opening a campaign needs only its records.
"""

from pathlib import Path

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import WOUND_KINDS
from rollkeeper.games.solar import guide
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters.archetype_rules import Period
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import SolarQuestion
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.glossary import GLOSSARY
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.offers import solar_offers
from rollkeeper.games.solar.records import Being, Opponent
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS


def _refill(scene: rk.Scene, period: Period) -> None:
    from rollkeeper.games.solar.characters import abilities
    from rollkeeper.games.solar.combat import defending

    defending.ready_blocks(scene)
    abilities.refill(scene, period)


class SolarGame(rk.Game):
    def rest(self, scene: rk.Scene, who: Being) -> None:
        from rollkeeper.games.solar.characters import resting

        resting.recover(scene, who)

    def after_answer(self, scene: rk.Scene, question: SolarQuestion) -> None:
        from rollkeeper.games.solar.combat import fighting

        fighting.after_answer(scene, question)

    def begin_turn(self, scene: rk.Scene, who: Being) -> None:
        from rollkeeper.games.solar.vehicles import maneuvers

        maneuvers.begin_turn(scene, who)

    def sheet(self, state: rk.State, who: Character | Opponent | Vehicle) -> rk.Sheet:
        from rollkeeper.games.solar.characters.sheet import character_sheet, opponent_sheet
        from rollkeeper.games.solar.vehicles.sheet import vehicle_sheet, with_post

        if isinstance(who, Vehicle):
            return vehicle_sheet(state, who)
        if isinstance(who, Character):
            return with_post(state, who, character_sheet(state, who))
        return opponent_sheet(state, who)

    def after_damage(self, scene: rk.Scene, before: Being, amount: int, kind: str) -> None:
        from rollkeeper.games.solar.characters import abilities
        from rollkeeper.games.solar.combat import rules

        who = scene.state.now(before)
        if kind == "nonlethal" or (before.nonlethal and kind != "temporary"):
            left = rules.after_damage(
                before.nonlethal_lost, before.health, amount, lethal=kind != "nonlethal"
            )
            who = scene.state.update(who, nonlethal=left)
            if who.unconscious != before.unconscious:
                state = "only unconscious" if who.unconscious else "no longer only unconscious"
                scene.say(f"{who.name} is {state}.", about=who)
        past_zero = 0 if kind == "temporary" else amount - before.health
        if past_zero > 0 and isinstance(who, Character) and who.may_regain_vitality:
            scene.state.put(who := who.after_overkill(past_zero))
        fell = before.health > before.temporary and who.health <= who.temporary
        if fell and isinstance(who, Character):
            abilities.offer_second_wind(scene, who)
        elif fell and isinstance(who, Vehicle):
            line = f"{who.name} is out of the fight: the rest is the Overlord's call."
            scene.say(line, about=who)

    def after_healing(self, scene: rk.Scene, who: Being, amount: int) -> None:
        from rollkeeper.games.criticals import bleeding

        bleeding.stop_bleeding(scene, who, amount)
        if who.nonlethal:
            scene.state.update(who, nonlethal=who.nonlethal_lost)

    def take_turn(self, scene: rk.Scene, who: Being, foe: Being) -> None:
        from rollkeeper.games.solar.combat import simulating

        simulating.take_turn(scene, who, foe)

    def begin_round(self, scene: rk.Scene) -> None:
        from rollkeeper.games.criticals import bleeding
        from rollkeeper.games.solar.vehicles import breakdowns

        _refill(scene, "round")
        bleeding.bleed(scene)
        breakdowns.begin_round(scene)

    def end_encounter(self, scene: rk.Scene) -> None:
        from rollkeeper.games.criticals import bleeding
        from rollkeeper.games.solar.gear import durability
        from rollkeeper.games.solar.luck import luck_rolls

        luck_rolls.roll_what_is_owed(scene)
        bleeding.tell_who_bleeds(scene)
        _refill(scene, "encounter")
        durability.fall_due(scene, "encounter")

    def begin_adventure(self, scene: rk.Scene) -> None:
        from rollkeeper.games.solar.characters import advancing
        from rollkeeper.games.solar.gear import durability, verbs
        from rollkeeper.games.solar.luck import luck_rolls

        luck_rolls.roll_what_is_owed(scene)
        for who in scene.state.all(Character):
            luck_rolls.refresh(scene, who)
            verbs.restore_credits(scene, who)
            # When the first adventure begins, none has been finished.
            if scene.state.play.adventure > 1:
                advancing.finish_adventure(scene, who)
        # Whoever is out of play may come back during it. Nothing is said of them until then.
        for away in scene.state.departed():
            if isinstance(away, Character):
                luck_rolls.renew(scene, away)
                scene.state.update(away, credits_lost=0)
        _refill(scene, "adventure")
        durability.fall_due(scene, "encounter", "adventure")


def _idle_options(state: rk.State) -> tuple[str, ...]:
    gritty = state.rules_of(SolarRules).gritty_criticals
    return () if gritty else ("type", "aim", "temporary", "criticals")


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
    synonyms={"hp": "vitality", "hit-points": "vitality", "hit-dice": "hd", "check": "test"},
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


def _late_parts() -> tuple[object, ...]:
    from rollkeeper.games.solar.parts import PARTS

    return PARTS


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
    parts=(_LABELS, _CONTROLS),
    late_parts=_late_parts,
)

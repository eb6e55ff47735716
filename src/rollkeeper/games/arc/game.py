"""The `Game` value that plugs ARC into the engine.

Its actions are imported late, since opening a campaign needs only its records.
"""

from pathlib import Path

from rollkeeper import plugin as rk
from rollkeeper.games.arc.glossary import GLOSSARY
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import FOE, ArcEffect, ArcQuestion, Armament, Fighter, Spar
from rollkeeper.games.arc.spars.scoreboard import scoreboard, spar_offers
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES
from rollkeeper.games.blows.records import WOUND_KINDS


class ArcGame(rk.Game):
    def sheet(self, state: rk.State, who: Fighter) -> rk.Sheet:
        from rollkeeper.games.arc.fighters.sheet import fighter_sheet

        return fighter_sheet(state, who)

    def rest(self, scene: rk.Scene, who: Fighter) -> None:
        who = scene.state.update(who, ep=max(who.ep, who.max_ep))
        rests = f"{who.name} rests: {rk.health_words(who)}"
        secret = scene.has_secret_numbers(who)
        public = f"{who.name} rests{rk.and_is(scene, who)}" if secret else f"{rests}."
        scene.say_privately(f"{rests}, {who.ep} EP.", who, public=public)

    def after_healing(self, scene: rk.Scene, who: Fighter, amount: int) -> None:
        from rollkeeper.games.criticals import bleeding

        bleeding.stop_bleeding(scene, who, amount)

    def begin_round(self, scene: rk.Scene) -> None:
        from rollkeeper.games.arc.spars.verbs import clear_results
        from rollkeeper.games.criticals import bleeding

        bleeding.bleed(scene)
        clear_results(scene)

    def begin_turn(self, scene: rk.Scene, who: Fighter) -> None:
        # A next-attack penalty that prevents attacking would never end, so end it with this turn.
        from rollkeeper.games.arc.fighters.condition import attack_sides

        for effect in scene.state.effects(who):
            if effect.until == "attack" and attack_sides(scene.state, who) < FEWEST_SIDES:
                scene.state.update(effect, ends_with_turn=True)

    def end_encounter(self, scene: rk.Scene) -> None:
        from rollkeeper.games.criticals import bleeding

        bleeding.tell_who_bleeds(scene)

    def take_turn(self, scene: rk.Scene, who: Fighter, foe: Fighter) -> None:
        from rollkeeper.games.arc.strikes.verbs import take_turn

        take_turn(scene, who, foe)


def _idle_options(state: rk.State) -> tuple[str, ...]:
    return () if state.rules_of(ArcRules).dodges else ("dodge-ties", "five-percent-rule")


_ODDS = {"odds": True}
_TOPICS = {
    "strike": rk.OddsTopic("Strike", "strike", {
        "attacker": "Attacker's dice=2d60", "target": "Target's dice=2d20", "type": "Damage type",
        "sparring": "Sparring",
    }, _ODDS),
    "strike-grid": rk.OddsTopic("Attack dice against dodge", "grid", {
        "rows": "Attack dice=2d20, 2d40, 2d60, 3d60, 4d100", "columns": "Dodge dice=d20, d60, d100",
        "outcome": "Outcome",
    }, {"roll": "strike"}),
    "cast": rk.OddsTopic("Spell", "cast", {"caster": "Caster's dice=2d60"}, _ODDS),
}  # fmt: skip

_LABELS = rk.Labels(
    short_title="ARC", order=2, own_command=False,
    synonyms={"vitality": "hp", "hit-points": "hp", "hit-dice": "dice"}, terms=("HP", "EP"),
    rank="Dice", gear="Weapons, spells and items", gear_tiles="Spells", glossary=GLOSSARY,
)  # fmt: skip
_CONTROLS = rk.Controls(
    offers=spar_offers,
    scoreboards=lambda state: {"spar": [scoreboard(state, spar) for spar in state.all(Spar)]},
    idle_options=_idle_options,
    newcomers=(
        rk.Shortcut("Hero", "fighter", {"side": "heroes"}),
        rk.Shortcut("Foe", "fighter", FOE),
        rk.Shortcut("Vehicle", "fighter", {"size": 1, "armor": 5, "dodge": 20}),
    ),
    odds_topics=_TOPICS,
    samples=(rk.Sample("Trouble at the Ford", Path(__file__).with_name("sample.txt")),),
)


def _late_parts() -> tuple[object, ...]:
    from rollkeeper.games.arc.parts import PARTS

    return PARTS


GAME = ArcGame(
    id="hits",
    title="ARC hit-dice combat",
    actions=("rollkeeper.games.blows", "rollkeeper.games.criticals", "rollkeeper.games.arc"),
    adds={"fighter": Fighter, "weapon": Armament, "spell": Armament, "item": Armament},
    records=(ArcEffect, ArcQuestion, Spar),
    house_rules=ArcRules,
    outcomes={"critical": "good", "hit": "good", "dodged": "mixed", "miss": "bad", "fumble": "bad"},
    pools={"ep": "EP"},
    attack_verb="strike",
    effect_kinds=(*WOUND_KINDS, "boost"),
    party_gear=True,
    parts=(_LABELS, _CONTROLS),
    late_parts=_late_parts,
)

"""ARC as Rollkeeper sees it. Its actions are imported late, as Game says."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rollkeeper.campaign.game import OddsTopic
from rollkeeper.campaign.records import Combatant, Item
from rollkeeper.campaign.sheet_parts import Scoreboard, Sheet, Shortcut
from rollkeeper.campaign.state import State
from rollkeeper.games.arc.records import ArcEffect, ArcQuestion, Armament, Fighter, Spar
from rollkeeper.games.arc.rules.house import ArcRules
from rollkeeper.games.wounds.game import WOUND_ACTIONS, WOUND_KINDS, WoundGame

if TYPE_CHECKING:
    from rollkeeper.campaign.visibility import Seat
    from rollkeeper.commands.tables.uses import TableUse
    from rollkeeper.engine.answer import Offer
    from rollkeeper.engine.editable import Editable
    from rollkeeper.engine.scene import Scene
    from rollkeeper.games.wounds.actions.combat_rules import CombatRules
    from rollkeeper.tables import Table


class ArcGame(WoundGame):
    def sheet(self, state: State, who: Fighter) -> Sheet:
        from rollkeeper.games.arc.sheet import fighter_sheet

        return fighter_sheet(state, who)

    def scoreboards(self, state: State) -> Mapping[str, Sequence[Scoreboard]]:
        from rollkeeper.games.arc.spars import scoreboard

        return {"spar": [scoreboard(state, spar) for spar in state.all(Spar)]}

    def offers(self, state: State, seat: "Seat") -> Iterable["Offer"]:
        from rollkeeper.games.arc.spars import spar_offers

        return spar_offers(state, seat)

    def added_by(self, record: Combatant | Item) -> str:
        if isinstance(record, Armament):
            return "item" if record.plain else "spell" if record.spell else "weapon"
        return super().added_by(record)

    def editable(self, record: Fighter | Armament) -> Mapping[str, "Editable"]:
        from rollkeeper.games.arc.actions.editing import arc_editable

        return arc_editable(record)

    def combat_rules(self) -> "CombatRules":
        from rollkeeper.games.arc.actions.striking import ArcCombat

        return ArcCombat()

    def idle_options(self, state: State) -> tuple[str, ...]:
        dodges = state.rules_of(ArcRules).dodges
        return () if dodges else ("dodge-ties", "five-percent-rule")

    def rest(self, scene: "Scene", who: Fighter) -> None:
        from rollkeeper.games.arc.actions.healing import regain_energy

        regain_energy(scene, who)

    def begin_round(self, scene: "Scene") -> None:
        from rollkeeper.games.arc.actions.sparring import clear_results

        super().begin_round(scene)
        if scene.state.story.round == 1:
            clear_results(scene)

    def begin_turn(self, scene: "Scene", who: Fighter) -> None:
        from rollkeeper.games.arc.condition import attack_sides
        from rollkeeper.games.arc.rules.attack import FEWEST_SIDES

        # A penalty to the next attack that allows no attack would never end, so it costs a turn.
        for effect in scene.state.effects(who):
            if effect.until == "attack" and attack_sides(scene.state, who) < FEWEST_SIDES:
                scene.state.update(effect, ends_with_turn=True)

    def fights_by_profile(self, state: State, who: Fighter) -> bool:
        return True

    def stand_in(self, word: str, record_id: int) -> Fighter:
        from rollkeeper.games.arc.actions.roster import read_pool
        from rollkeeper.games.arc.rules.attack import usual_hp

        count, sides = read_pool(word)
        hp = usual_hp(count)
        return Fighter(
            id=record_id, name=word, count=count, sides=sides,
            health=hp, max_health=hp, ep=hp, max_ep=hp,
        )  # fmt: skip

    def table_uses(self) -> Mapping[str, "TableUse"]:
        from rollkeeper.games.arc.chart_table import ChartUse

        return {**super().table_uses(), "hit-chart": ChartUse("the hit chart")}

    def built_in_tables(self) -> Sequence["Table"]:
        from rollkeeper.games.arc.chart_table import chart_table

        return (*super().built_in_tables(), chart_table())


_FOE = {"side": "foes"}
_ODDS = {"odds": True}
_TOPICS = {
    "strike": OddsTopic("Strike", "strike", {
        "attacker": "Attacker's dice=2d60", "target": "Target's dice=2d20", "type": "Damage type",
        "sparring": "Sparring",
    }, _ODDS),
    "strike-grid": OddsTopic("Attack dice against dodge", "grid", {
        "rows": "Attack dice=2d20, 2d40, 2d60, 3d60, 4d100", "columns": "Dodge dice=d20, d60, d100",
        "outcome": "Outcome",
    }, {"roll": "strike"}),
    "cast": OddsTopic("Spell", "cast", {"caster": "Caster's dice=2d60"}, _ODDS),
}  # fmt: skip

GAME = ArcGame(
    id="hits",
    title="ARC hit-dice combat",
    short_title="ARC",
    order=2,
    own_command=False,
    actions=(WOUND_ACTIONS, "rollkeeper.games.arc.actions"),
    adds={"fighter": Fighter, "weapon": Armament, "spell": Armament, "item": Armament},
    records=(ArcEffect, ArcQuestion, Spar),
    house_rules=ArcRules,
    outcomes={"critical": "good", "hit": "good", "dodged": "mixed", "miss": "bad", "fumble": "bad"},
    pools={"ep": "EP"},
    attack_verb="strike",
    synonyms={"vitality": "hp"},
    terms=("HP", "EP"),
    effect_kinds=(*WOUND_KINDS, "boost"),
    party_gear=True,
    rank_title="Dice",
    gear_title="Weapons, spells and items",
    milestones=("concede",),
    gear_tiles_title="Spells",
    newcomers=(
        Shortcut("Hero", "fighter", {"side": "heroes"}),
        Shortcut("Foe", "fighter", _FOE),
        Shortcut("Vehicle", "fighter", {"size": 1, "armor": 5, "dodge": 20}),
    ),
    foe_options=_FOE,
    unsimulated=("bandaging", "aimed blows", "spars", "spells that are no attack"),
    odds_topics=_TOPICS,
    sample=("Trouble at the Ford", Path(__file__).with_name("sample.txt")),
)

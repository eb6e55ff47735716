"""The game's parts for fights, editing, tables and forecasts."""

from rollkeeper import plugin as rk
from rollkeeper.games.arc.fighters.adding import arc_editable, read_pool
from rollkeeper.games.arc.records import FOE, Armament, Fighter
from rollkeeper.games.arc.spars.scoreboard import match_of
from rollkeeper.games.arc.strikes.chart_table import ChartUse, chart_table
from rollkeeper.games.arc.strikes.rules import usual_hp
from rollkeeper.games.arc.strikes.striking import ArcCombat
from rollkeeper.games.blows.condition import usual_weapon
from rollkeeper.games.criticals.table_uses import table_rules


def _stand_in(word: str, record_id: int) -> Fighter:
    count, sides = read_pool(word)
    hp = usual_hp(count)
    return Fighter(
        id=record_id, name=word, count=count, sides=sides,
        health=hp, max_health=hp, ep=hp, max_ep=hp,
    )  # fmt: skip


COMBAT = ArcCombat()


def _usual_damage(scene: rk.Scene, who: Fighter) -> str:
    item = usual_weapon(scene.state, who, ranged=False)
    if not isinstance(item, Armament):
        return f"{who.count}d{who.sides}hits"
    return item.damage or f"{item.dice or who.count}d{who.sides + item.sides}hits"


_FORECASTING = rk.Forecasting(
    left_out=("bandaging", "aimed blows", "spars", "spells that are no attack"),
    can_memoise=lambda who: True,
    usual_damage=_usual_damage,
    stand_in=_stand_in,
    match=match_of,
)
PARTS = (
    _FORECASTING,
    COMBAT,
    rk.Editing(fields=arc_editable, foe_options=FOE),
    table_rules(COMBAT, {"hit-chart": ChartUse("the hit chart")}, lambda: [chart_table()]),
)

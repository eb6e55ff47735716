"""The game's parts for fights, editing, tables and forecasts."""

from rollkeeper import plugin as rk
from rollkeeper.games.criticals.table_uses import table_rules
from rollkeeper.games.solar.combat import simulating
from rollkeeper.games.solar.combat.aiming import usual_damage
from rollkeeper.games.solar.combat.gritty import SolarCombat
from rollkeeper.games.solar.editing import solar_editable

COMBAT = SolarCombat()
_FORECASTING = rk.Forecasting(
    left_out=(
        "pushes",
        "Luck",
        "powers",
        "Rapid Fire",
        "Autofire",
        "piloting",
        "mending",
        "burns and shocks",
    ),
    usual_damage=usual_damage,
    attackers=simulating.attackers,
    needs_no_weapon=simulating.needs_no_weapon,
    unable=simulating.unable,
    crew_attack=simulating.fire,
    # Nonlethal damage depends on current health.
    can_memoise=lambda who: not who.nonlethal,
)
_TABLE_USES = {
    "solar-critical": rk.TableUse("Solar Blades criticals"),
    "solar-fumble": rk.TableUse("Solar Blades fumbles"),
    "solar-backlash": rk.TableUse("the Backlash of powers"),
    "solar-vehicle-critical": rk.TableUse("critical hits on vehicles"),
}
PARTS = (
    _FORECASTING,
    COMBAT,
    rk.Editing(
        fields=solar_editable,
        players_set=("concept", "complication"),
        false_friends={"armor": (5, "Armour class")},
    ),
    rk.Recapping({"luck": "Luck", "sanity": "Sanity"}),
    table_rules(COMBAT, _TABLE_USES),
)

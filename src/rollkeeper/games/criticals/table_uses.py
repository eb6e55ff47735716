"""The built-in severity and critical-miss tables, and replacing them with a group's own."""

from collections.abc import Callable, Iterable, Mapping

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.criticals import fumble_rules, fumble_steps, row_effects, severity_rules
from rollkeeper.games.criticals.combat_rules import CombatRules, combat_rules
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.tables.die import totals_of
from rollkeeper.tables.model import Row, Table


def d100_table(name: str, low: int | None, rows: Iterable[tuple[int | None, str]]) -> Table:
    """Each row is given by its highest total, and begins where the one before it ends."""
    found = []
    for high, text in rows:
        found.append(Row(low, high, text))
        low = (high or 0) + 1
    return Table(name, "1d100", tuple(found))


def _misses(name: str, rows: Iterable[fumble_rules.FumbleRow]) -> Table:
    def text(row: fumble_rules.FumbleRow) -> str:
        return " ".join([row.text, *(f"{{built-in {step}}}" for step in row.steps)])

    return d100_table(name, 1, ((row.high, text(row)) for row in rows))


def _wound_tables() -> tuple[Table, ...]:
    return (
        _misses("Melee critical misses", fumble_rules.MELEE),
        _misses("Ranged critical misses", fumble_rules.RANGED),
        d100_table("Severity", None, severity_rules.BANDS),
    )


class _CriticalsUse(rk.TableUse):
    def begin(self, scene: rk.Scene) -> None:
        if rule := combat_rules(scene).needed_rule(scene):
            scene.say(f"That takes effect with the house rule {rule}.")
        elif not severity_rules.has_severity(scene.rules_of(WoundRules)):
            scene.say("That takes effect with the house rule criticals full.")


class _SeverityUse(_CriticalsUse):
    def fit(self, scene: rk.Scene, record: rk.RollTable, table: Table) -> None:
        if totals_of(table.die).highest < 99:
            raise IllegalError(
                f"Severity is a d100 with modifiers, and {table.name} is a {table.die} table: "
                "spread its rows over 1d100."
            )
        super().fit(scene, record, table)


_USES = {
    "melee-fumble": _CriticalsUse("melee critical misses"),
    "ranged-fumble": _CriticalsUse("ranged critical misses"),
    "severity": _SeverityUse("the severity descriptions"),
}


def table_rules(
    combat: CombatRules,
    uses: Mapping[str, rk.TableUse],
    more: Callable[[], Iterable[Table]] = tuple,
) -> rk.TableRules:
    """The table rules for criticals, plus the game's own `uses` and `more` built-in tables."""
    return rk.TableRules(
        uses={**_USES, **uses}, built_in=lambda: (*_wound_tables(), *more()),
        steps=fumble_steps.STEPS, dice=combat.dice, apply=row_effects.apply,
    )  # fmt: skip

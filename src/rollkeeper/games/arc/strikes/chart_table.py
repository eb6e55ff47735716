"""Using a roll table as the hit chart: each row gives the hits for a range of faces."""

import re
from itertools import groupby

from rollkeeper import plugin as rk
from rollkeeper.dice.hit_chart import STEEP_FROM, STEEP_LESS, rhydin
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.strikes.rules import MOST_SIDES
from rollkeeper.games.criticals.table_uses import d100_table
from rollkeeper.tables.model import Row, Table, plain_dashes

_SCORE = re.compile(
    r"face ?- ?(?P<less>[0-9]{1,3})\b|(?P<hits>[0-9]{1,3})(?![.,-]?\w)"
    r"|(?:no hits?|none|nothing|miss)\b|-$",
    re.IGNORECASE,
)


def _score(table: Table, row: Row) -> str:
    if not (match := _SCORE.match(plain_dashes(row.text))):
        raise IllegalError(
            f"Row {row.label} of {table.name} gives no number of hits, which a hit chart needs: "
            'begin it with one from 0 to 999, as in "2 hits".'
        )
    return f"face-{match['less']}" if match["less"] else str(int(match["hits"] or 0))


def chart_setting(table: Table) -> str:
    """The table as a hit-chart setting. A face in a gap or below the first row scores nothing."""
    steps: dict[int, str] = {}
    before = None
    for row in sorted(table.rows, key=lambda row: row.low or 0):
        low = max(0, row.low or 0)
        if low > MOST_SIDES:
            raise LimitError(f"A hit chart's faces reach {MOST_SIDES:,}: remove row {row.label}.")
        if before and (before.high is None or low <= before.high):
            raise IllegalError(
                f"Rows {before.label} and {row.label} of {table.name} overlap, and a hit chart "
                "gives a face one score: change a range."
            )
        if before and before.high is not None:
            steps[max(0, before.high + 1)] = "0"
        steps[low], before = _score(table, row), row
    return ", ".join(f"{face}:{hits}" for face, hits in steps.items())


def chart_table() -> Table:
    runs = groupby(range(1, STEEP_FROM), rhydin)
    steps = [(max(faces), rk.counted(hits, "hit")) for hits, faces in runs]
    return d100_table("Hit chart", 1, [*steps, (None, f"face - {STEEP_LESS}")])


def _set_chart(scene: rk.Scene, setting: str) -> None:
    play = scene.state.play
    scene.state.update(play, rules=play.rules | {"hit_chart": setting})


class ChartUse(rk.TableUse):
    def fit(self, scene: rk.Scene, record: rk.RollTable, table: Table) -> None:
        _set_chart(scene, scene.state.update(record, chart=chart_setting(table)).chart)

    def holds(self, state: rk.State, record: rk.RollTable) -> bool:
        """Setting the house rule by hand puts a table out of use."""
        return state.rules_of(ArcRules).hit_chart == record.chart

    def end(self, scene: rk.Scene) -> None:
        _set_chart(scene, ArcRules.hit_chart)

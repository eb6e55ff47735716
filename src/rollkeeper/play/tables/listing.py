"""Listing the tables, and showing one."""

from collections.abc import Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import named, number
from rollkeeper.engine.scene.answer import Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.names import fold
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables.storage import HOW_TO_ADD, open_table, pick_table
from rollkeeper.play.tables.uses import uses_of
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.tables import Row, Table
from rollkeeper.tables.limits import MAX_ROWS
from rollkeeper.text import counted
from rollkeeper.wording import option

SHOWN = 100
"""How many rows are shown at a time."""


def row_json(row: Row) -> Json:
    return {"low": row.low, "high": row.high, "text": row.text}


def tables_json(tables: Sequence[Table]) -> list[Json]:
    return [{"name": t.name, "die": t.die, "rows": [*map(row_json, t.rows)]} for t in tables]


def outline(table: Table) -> str:
    return f"{table.name} ({table.die}, {counted(len(table.rows), 'row')})"


def table_view(state: State, record: RollTable) -> Json:
    return {
        "name": record.name,
        "die": record.die,
        "size": record.size,
        "shared": record.shared,
        "replacement": record.replacement,
        "uses": list(uses_of(state, record)),
    }


def by_name(state: State, seat: Seat) -> list[RollTable]:
    return sorted(visibility.tables(state, seat), key=lambda record: fold(record.name))


def traits(view: Json) -> list[str]:
    drained = ["without replacement"] if not view["replacement"] else []
    return ["shared" if view["shared"] else "secret", *drained, *view["uses"]]


class Tables(Action):
    """List the roll tables, or show one's rows. Players see only those that are shared."""

    verb, group, who, writes = "tables", "Dice", "anyone", False
    examples = ("tables", "tables Weather")

    table: str | None = named("The table.", "table", positional=True, rest=True, default=None)
    from_: int = number("Begin at the row of this number.", 1, MAX_ROWS, default=1)

    def run(self, scene: Scene) -> None:
        with scene.store.transaction(write=False):
            if self.table:
                self._show(scene, pick_table(scene.state, scene.seat, self.table))
            else:
                self._list(scene)

    def _list(self, scene: Scene) -> None:
        views = [table_view(scene.state, each) for each in by_name(scene.state, scene.seat)]
        scene.report(tables=views)
        if views:
            rows = ((v["name"], v["die"], f"{v['size']:,}", ", ".join(traits(v))) for v in views)
            scene.show(Grid("", ("Table", "Die", "Rows", "Settings"), tuple(rows)))
        elif scene.seat.gm:
            scene.say("There are no tables: add some with " + HOW_TO_ADD + ".")
        else:
            scene.say("No table is shared with players.")

    def _show(self, scene: Scene, record: RollTable) -> None:
        if self.from_ > record.size:
            raise UnknownError(f"{record.name} has {counted(record.size, 'row')}: begin earlier.")
        opened, view = open_table(scene.state, record), table_view(scene.state, record)
        drawn = opened.drawn_for(scene.seat)
        rows = [*enumerate(opened.table.rows)][self.from_ - 1 :]
        scene.say(f"{outline(opened.table)}: {', '.join(traits(view))}.")
        if len(rows) > SHOWN:
            scene.say("For the rows after these, add " + option("from") + f" {self.from_ + SHOWN}.")
        cells = (
            (str(at + 1), row.label, ("(drawn) " if at in drawn else "") + row.text)
            for at, row in rows[:SHOWN]
        )
        scene.show(Grid("", ("Row", "Roll", "Result"), tuple(cells)))
        listed = rows[:SHOWN] if scene.brief else rows
        scene.report(**view, rows=[row_json(row) | {"drawn": at in drawn} for at, row in listed])

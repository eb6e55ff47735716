"""A group's own tables, drawn on in place of the rules' or beside them."""

from collections.abc import Container, Iterable
from functools import partial
from math import isfinite

from rollkeeper.dice import roll
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables.row_effects import carry_out, tell_unrolled
from rollkeeper.play.tables.storage import Reach, ended
from rollkeeper.play.tables.uses import RowContext
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.tables import Draw, RowEffect, draw, row_chances
from rollkeeper.tables.die import notation
from rollkeeper.tables.lookup import reaches, rows_at


def drawn_words(drawn: Draw) -> str:
    return " ".join(ended(row.text) for row in drawn.rows)


class OwnTable:
    def __init__(self, scene: Scene, record: RollTable) -> None:
        self._scene = scene
        # The rules follow every link, whoever rolled. Players see the dice, so hide secret names.
        self._reach = Reach(scene.state, GAME_MASTER, unnamed=True)
        self._table = self._reach.open(record).table
        self.die = notation(self._table.die)

    def edges(self) -> list[int]:
        """The totals at which the row changes."""
        ends = (end for low, high in reaches(self._table) for end in (low, high + 1))
        return [int(end) for end in ends if isfinite(end)]

    def roll(self, purpose: str, edges: Iterable[int] = ()) -> int:
        """`edges` are further totals at which what follows changes, where there is no row."""
        scene, rule = self._scene, partial(roll, self.die, purpose=purpose)
        return scene.mode.total(scene.dice, rule, sorted({*self.edges(), *edges}))

    def describes(self, total: int) -> bool:
        return bool(rows_at(self._table, total))

    def draw(self, total: int, *, look_up: bool = False) -> Draw:
        """Draw the row for `total`. With `look_up`, a row that was already drawn counts too."""
        scene, reach, table = self._scene, self._reach, self._table
        out = reach.drawn[table.name]
        # Refill an exhausted table, so that the fight can go on.
        if out and not look_up and not any(row_chances(table, drawn=out).chances):
            out.clear()
        drawn = draw(
            table, scene.dice, replacement=look_up or None, drawn=reach.drawn, find=reach.find,
            total=total,
        )  # fmt: skip
        reach.remember(scene, drawn)
        return drawn

    def follow(self, drawn: Draw, context: RowContext, skip: Container[RowEffect] = ()) -> None:
        for note in drawn.notes:
            self._scene.say(note[0].upper() + note[1:])
        tell_unrolled(self._scene, drawn)
        carry_out(self._scene, [each for each in drawn.effects if each not in skip], context)


def own_table(scene: Scene, use: str) -> OwnTable | None:
    record = scene.state.maybe(RollTable, scene.state.play.uses.get(use))
    return OwnTable(scene, record) if record else None

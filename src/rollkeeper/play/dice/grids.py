"""A grid of one outcome's chance across many cases. Each game supplies the rolls."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import ClassVar

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import choice, text
from rollkeeper.engine.scene.answer import Grid, chance_cell
from rollkeeper.engine.scene.odds_answers import chance_of, fraction
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError
from rollkeeper.frozen import frozen
from rollkeeper.model.names import listed, pick

MOST_LINES = 30
Cells = dict[tuple[str, str], Mapping[str, Fraction]]


def _values(typed: str) -> list[str]:
    """Expand a list such as "3-6, 9" or "2d20, 2d60"."""
    values = []
    for word in re.findall(r"[^\s,;]+", typed):
        span = re.fullmatch(r"([0-9]{1,2})[-–]([0-9]{1,2})", word)
        low, high = sorted(map(int, span.groups())) if span else (0, 0)
        values += [str(n) for n in range(low, high + 1)] if span else [word]
    if not 0 < len(values) <= MOST_LINES:
        raise LimitError(f"A grid has 1 to {MOST_LINES} rows and columns: change the list.")
    return list(dict.fromkeys(values))


@frozen
class Tabulation:
    axes: tuple[str, str]
    usual: tuple[str, str]
    """Default lists. Like `axes`, it is (rows, columns)."""
    outcomes: tuple[str, ...]
    """The first two are tabulated unless another is named."""
    cells: Callable[[Scene, list[str], list[str]], Cells]


class ChanceGrid(Action):
    """Tabulate a chance across many cases."""

    verb, group, who, writes, standalone, opt_in = "grid", "Dice", "anyone", False, True, True
    caption, button = "A grid of chances", "Show"
    examples: ClassVar[tuple[str, ...]] = ()
    reports = {"grid": (dict[str, dict[str, str]], "Each chance, by its row and column.")}
    roll: str = choice("Which roll.", (), positional=True)
    rows: str | None = text("What goes down: a list such as 3-18, or 2d20,2d60.", default=None)
    columns: str | None = text("What goes across: a list such as 0-6, or d20,d60.", default=None)
    outcome: str | None = text("One outcome. Default: any success or hit.", 40, default=None)

    def tabulation(self) -> Tabulation:
        """A game overrides this for its own rolls, and calls super() for any other."""
        raise NotImplementedError

    def run(self, scene: Scene) -> None:
        table = self.tabulation()
        rows = _values(self.rows or table.usual[0])
        columns = _values(self.columns or table.usual[1])
        outcomes, axes = table.outcomes, table.axes
        wanted = (pick(self.outcome, outcomes, str, "outcome"),) if self.outcome else outcomes[:2]
        cells = table.cells(scene, rows, columns)
        grid = {r: {c: chance_of(cells[r, c], wanted) for c in columns} for r in rows}
        scene.say(
            f"The chance of {listed(wanted, 'or')}, by {axes[0]} (down) and {axes[1]} (across)."
        )
        scene.report(
            outcomes=list(wanted),
            grid={r: {c: fraction(p) for c, p in line.items()} for r, line in grid.items()},
        )
        body = tuple((row, *map(chance_cell, line.values())) for row, line in grid.items())
        scene.show(Grid("", (axes[0].capitalize(), *columns), body))

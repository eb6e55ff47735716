"""Which of a group's tables the rules draw on, and whether a table is fit for that."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field
from typing import Any

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.installed_games import installed
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables.storage import open_table
from rollkeeper.tables.effects import RowEffect
from rollkeeper.tables.lookup import row_chances
from rollkeeper.tables.model import Table


@frozen
class TableUse:
    words: str

    def fit(self, scene: Scene, record: RollTable, table: Table) -> None:
        """Adopt a new or edited table, or refuse one that would fail in a fight."""
        if not any(row_chances(table).chances):
            raise IllegalError(f"{table.die} reaches no row of {table.name}: correct its die.")

    def holds(self, state: State, record: RollTable) -> bool:
        return True

    def begin(self, scene: Scene) -> None:
        """Called when a table is put to this use."""

    def end(self, scene: Scene) -> None:
        """Called when the usual rule comes back."""


@frozen
class RowContext:
    """The combatants that a drawn row can affect. An effect on one who is None is not applied."""

    roller: Any
    target: Any
    usual: Any
    """Whom an effect falls on when its row does not say."""
    cause: str = "a roll table"
    attack: Any = None
    """The roller's attack in the game's own form, if the row was drawn for one."""
    count: int = 1
    """What (dice) means when the roll was made with bare dice and no combatant."""


@frozen_kw
class TableRules:
    """A game part: what the game's rules do with roll tables."""

    uses: Mapping[str, TableUse] = field(default_factory=dict)
    """The purposes for which a group can supply its own table."""
    built_in: Callable[[], Sequence[Table]] = tuple
    steps: Collection[str] = ()
    """What a row's {built-in ...} may name."""
    dice: Callable[[Any], int] = lambda who: 1
    """What (dice) means in a row that this combatant rolls."""
    apply: Callable[[Scene, RowEffect, Any, RowContext], bool] = lambda *_: False
    """Apply a game-specific effect to a combatant or None. Return False if it is unknown."""


def is_step(name: str) -> bool:
    """Whether any installed game has this step, so that a file parses the same in every game."""
    return any(name in game.part(TableRules).steps for game in installed())


def uses_of(state: State, record: RollTable) -> dict[str, TableUse]:
    return {
        name: use
        for name, use in state.game.part(TableRules).uses.items()
        if state.play.uses.get(name) == record.id and use.holds(state, record)
    }


def refit(scene: Scene, record: RollTable) -> None:
    """Run each use's `fit` again, after a table's rows or die have changed."""
    for use in uses_of(scene.state, record).values():
        use.fit(scene, record, open_table(scene.state, record).table)


def begin_use(scene: Scene, record: RollTable, name: str) -> None:
    use, play = scene.game.part(TableRules).uses[name], scene.state.play
    use.fit(scene, record, open_table(scene.state, record).table)
    scene.state.update(play, uses={**play.uses, name: record.id})
    scene.say(f"{record.name} is now used for {use.words}.")
    use.begin(scene)


def end_uses(scene: Scene, record: RollTable) -> None:
    for use in uses_of(scene.state, record).values():
        scene.say(f"{record.name} is no longer used for {use.words}: the usual rule is back.")
        use.end(scene)
    play = scene.state.play
    scene.state.update(play, uses={use: n for use, n in play.uses.items() if n != record.id})

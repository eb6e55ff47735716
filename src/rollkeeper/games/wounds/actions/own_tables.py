"""A group's own tables, drawn on in place of the rules' or beside them."""

from dataclasses import replace

from rollkeeper.campaign.records import RollTable
from rollkeeper.campaign.visibility import GAME_MASTER
from rollkeeper.commands.tables.gifts import carry_out_gifts
from rollkeeper.commands.tables.storage import Reach, ended
from rollkeeper.dice import roll
from rollkeeper.engine.scene import Scene
from rollkeeper.games.wounds.actions.declaring import cause_of
from rollkeeper.games.wounds.actions.row_effects import RowContext, carry_out
from rollkeeper.games.wounds.records import Body, DeclaredAttack
from rollkeeper.tables import Draw, draw, row_chances
from rollkeeper.tables.die import notation
from rollkeeper.tables.lookup import rows_at


def words_of(drawn: Draw) -> str:
    return " ".join(ended(row.text) for row in drawn.rows)


class OwnTable:
    def __init__(self, scene: Scene, record: RollTable) -> None:
        self._scene = scene
        # Whoever rolled, the rules follow every link, and players read the dice's purposes.
        self._reach = Reach(scene.state, GAME_MASTER, unnamed=True)
        self._table = self._reach.open(record).table
        self.die = notation(self._table.die)

    def roll(self, purpose: str) -> int:
        return roll(self.die, self._scene.dice, purpose=purpose).total

    def describes(self, total: int) -> bool:
        return bool(rows_at(self._table, total))

    def draw(self, total: int, *, look_up: bool = False) -> Draw:
        """With `look_up`, a row counts even if it is out."""
        scene, reach, table = self._scene, self._reach, self._table
        out = reach.drawn[table.name]
        # A fight cannot wait for the rows to be put back.
        if out and not look_up and not any(row_chances(table, drawn=out).chances):
            out.clear()
        drawn = draw(
            table, scene.dice, replacement=look_up or None, drawn=reach.drawn, find=reach.find,
            total=total,
        )  # fmt: skip
        reach.remember(scene, drawn)
        return drawn

    def follow(self, drawn: Draw, context: RowContext) -> None:
        for note in drawn.notes:
            self._scene.say(note[0].upper() + note[1:])
        others = carry_out_gifts(self._scene, drawn.effects, context.roller, context.target)
        carry_out(self._scene, others, context)


def own_table(scene: Scene, use: str) -> OwnTable | None:
    record = scene.state.maybe(RollTable, scene.state.story.uses.get(use))
    return OwnTable(scene, record) if record else None


def after_attack(
    scene: Scene, attack: DeclaredAttack, *, critical: bool, count: int = 1
) -> RowContext:
    """A critical falls on the target, and a fumble on the roller."""
    roller, target = (scene.state.maybe(Body, each) for each in (attack.attacker, attack.target))
    cause = cause_of(scene, attack, "critical hit" if critical else "critical miss")
    # A critical's row may land another critical, so it counts as a link of the chain.
    attack = replace(attack, chain=attack.chain + critical)
    return RowContext(roller, target, target if critical else roller, cause, attack, count)

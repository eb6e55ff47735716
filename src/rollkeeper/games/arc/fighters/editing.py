"""What `set` changes in ARC's own way."""

from typing import Any

from rollkeeper.engine.actions.fields import number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.games.arc.fighters.adding import AddFighter, AddSpell, read_pool
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.blows.options import DAMAGE_TYPE
from rollkeeper.play.editing.editable import Editable
from rollkeeper.play.items.adding import AddItem
from rollkeeper.play.roster.adding import MOST_POINTS


class _FighterDice(Editable):
    def now(self, record: Fighter) -> str:
        return f"{record.count}d{record.sides}"

    def check(self, scene: Scene, dice: str) -> None:
        read_pool(dice)

    def changes(self, record: Fighter, value: str) -> dict[str, Any]:
        return dict(zip(("count", "sides"), read_pool(value), strict=True))


def arc_editable(record: Fighter | Armament) -> dict[str, Editable]:
    if isinstance(record, Fighter):
        return {
            "dice": _FighterDice("dice", AddFighter.fields["dice"]),
            "temporary": Editable("temporary", number("", 0, MOST_POINTS)),
        }
    if record.spell:
        return {
            "kind": Editable("spell", AddSpell.fields["kind"]),
            "type": Editable("damage_type", AddSpell.fields["type"]),
        }
    count = Editable("count", AddItem.fields["count"])
    return {"type": DAMAGE_TYPE, "count": count} if record.count > 1 else {"type": DAMAGE_TYPE}

"""What `set` changes in ARC's own way."""

from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.games.arc.fighters.adding import AddFighter, AddSpell, read_pool
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.blows.options import DAMAGE_TYPE


class _FighterDice(rk.Editable):
    def now(self, record: Fighter) -> str:
        return f"{record.count}d{record.sides}"

    def check(self, scene: rk.Scene, dice: str) -> None:
        read_pool(dice)

    def changes(self, record: Fighter, value: str) -> dict[str, Any]:
        return dict(zip(("count", "sides"), read_pool(value), strict=True))


def arc_editable(record: Fighter | Armament) -> dict[str, rk.Editable]:
    if isinstance(record, Fighter):
        return {
            "dice": _FighterDice("dice", AddFighter.fields["dice"]),
            "temporary": rk.Editable("temporary", rk.number("", 0, rk.MOST_POINTS)),
        }
    if record.spell:
        return {
            "kind": rk.Editable("spell", AddSpell.fields["kind"]),
            "type": rk.Editable("damage_type", AddSpell.fields["type"]),
        }
    count = rk.Editable("count", rk.AddItem.fields["count"])
    return {"type": DAMAGE_TYPE, "count": count} if record.count > 1 else {"type": DAMAGE_TYPE}

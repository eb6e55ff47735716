"""Several corrections to one sheet or item, as one action."""

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.field_names import as_key
from rollkeeper.engine.actions.fields import NOTE_LIMIT, flag, named, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnreadableError, blaming
from rollkeeper.model.names import fold, pick
from rollkeeper.play.editing.editable import editable
from rollkeeper.play.editing.verbs import find_record
from rollkeeper.play.encounters.preparing import Preparable


def _place(key: str, value: str) -> int:
    """Hiding comes first and revealing last, so that players read none of the other changes.

    A full value may move the present one, and so precedes it.
    """
    if key == "hidden":
        return 0 if fold(value) != "none" and flag("").read(key, value) else 4
    return 1 if key.startswith("max-") else 3 if key == "name" else 2


class Edit(Preparable):
    """Change several things on a sheet or an item at once. If one is refused, none is changed.

    The fields are those of set, and name. One undo takes them all back.
    """

    verb, group, who = "edit", "Roster", "owner"
    corrects = True
    caption, button = "Edit a sheet", "Save"
    examples = ("edit Kaylia level=2 max-luck=5", "edit Kaylia --item pistol name=blaster")

    name: str = named("Whose sheet, or party.", "combatant", positional=True)
    changes: tuple[str, ...] = text(
        "Each field with its new value, as in notes=limps.", NOTE_LIMIT, positional=True, many=True
    )
    item: str | None = named("Change this item of theirs.", "item", default=None)

    def _read(self, keys: list[str]) -> dict[str, str]:
        found = {}
        for change in self.changes:
            typed, equals, value = change.partition("=")
            if not equals:
                raise UnreadableError(
                    f'"{change[:40]}" has no value: write each change as field=value.',
                    field="changes",
                )
            key = pick(as_key(typed), keys, str, "field")
            found[key] = value.strip() or ("" if key == "name" else "none")
        return found

    def run(self, scene: Scene) -> None:
        record = find_record(scene, self.name, self.item)
        changes = self._read([*editable(record, scene.game, gm=scene.seat.gm), "name"])
        subject = {"name": self.name, "item": self.item, "in": self.in_}
        for key, value in sorted(changes.items(), key=lambda change: _place(*change)):
            verb, given = "set", {"field": key, "value": value}
            if key == "name":
                verb, given = "rename", {"new": value}
            with blaming(key), scene.aside():
                action_for(verb, scene.game)(subject | given).run(scene)
            if key == "name":
                subject["item" if self.item else "name"] = value

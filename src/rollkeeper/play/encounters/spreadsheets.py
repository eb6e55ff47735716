"""Prepared encounters as a table whose columns are the options' names."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.field_names import as_key
from rollkeeper.engine.actions.fields import NOTE_LIMIT
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, RollkeeperError, UnreadableError
from rollkeeper.frozen import frozen
from rollkeeper.model import prepared
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold, listed, pick
from rollkeeper.model.prepared import Cast, PreparedEncounter
from rollkeeper.model.records import Combatant, Item
from rollkeeper.play.editing.editable import Editing
from rollkeeper.play.editing.specs import NONE, Spec, add_from, muted, spec_of
from rollkeeper.play.encounters import preparing
from rollkeeper.tables.ranges import plain_dashes
from rollkeeper.wording import if_typed, worded

if TYPE_CHECKING:
    from rollkeeper.tables.grids import NamedGrid

MOST_ROWS = 5000
_LEADING = ("encounter", "command", "name", "owner", "count")
_SPELLINGS = {"in": "encounter", "verb": "command", "number": "count", "note": "notes"}
_TICKS = ("x", "✓", "✔", "☑")
_WHOLE = re.compile(r"([-+]?[0-9]+)(?:[.,]0{1,2})?")
_BREAK = " ¶ "
"""Stands for a new line in notes, since a cell is read as one line."""


@frozen
class _EncounterRow:
    where: str
    cells: dict[str, str]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).replace("\n", _BREAK)


def _specs(scene: Scene, encounter: PreparedEncounter, cast: Cast) -> Iterator[Spec]:
    stage = muted(scene, cast.state)
    if encounter.notes or not cast.members:
        yield {"notes": encounter.notes}
    for who in cast.members:
        own = {"command": added_by(scene.game, who), "name": who.name, "count": cast.counts[who.id]}
        spec = spec_of(stage, who) | own
        yield spec | {key: NONE for key in scene.game.part(Editing).foe_options if key not in spec}
        for item in cast.state.items(who):
            own = {"command": added_by(scene.game, item), "name": item.name, "owner": who.name}
            yield spec_of(stage, item) | own


def write_encounters(
    scene: Scene, casts: Sequence[tuple[PreparedEncounter, Cast]], form: str
) -> str:
    # Imported late: it loads every format's reader, which would slow other commands.
    from rollkeeper.tables.grids import write_grid

    rows = [
        spec | {"encounter": encounter.name}
        for encounter, cast in casts
        for spec in _specs(scene, encounter, cast)
    ]
    used = dict.fromkeys([*_LEADING, *(key for row in rows for key in row)])
    columns = sorted(used, key=lambda key: key == "notes")
    return write_grid([columns, *([_cell(row.get(k, "")) for k in columns] for row in rows)], form)


def _key(game: GameInfo, heading: str) -> str:
    key = as_key(heading.strip(" :*"))
    return _SPELLINGS.get(key) or game.labels.synonyms.get(key, key)


def _rows(game: GameInfo, grid: "NamedGrid", name: str, file: str) -> Iterator[_EncounterRow]:
    """A row that names no encounter belongs to the one above, as under a merged cell."""
    header, encounter = list[str](), name or grid.title
    for line in grid.lines:
        keys = [_key(game, cell) for cell in line.cells]
        if "name" in keys and (not header or keys == header):
            if twice := [key for key in keys if key and keys.count(key) > 1]:
                raise UnreadableError(f"{line.where} has two columns called {twice[0]}: keep one.")
            header = keys
        elif not header:
            encounter = encounter or (line.first if len(line.filled) == 1 else "")
        elif line.filled:
            cells = {key: cell for key, cell in zip(header, line.cells, strict=False) if cell}
            cells = {key: cell for key, cell in cells.items() if cell not in ("-", "–", "—")}
            if stray := cells.get("") or "".join(line.cells[len(header) :]):
                raise UnreadableError(
                    f'{line.where} has "{stray[:40]}" under no heading: head that column, empty '
                    "it, or put quotes around a cell that holds a comma."
                )
            if cells:
                encounter = cells.setdefault("encounter", encounter or file)
                yield _EncounterRow(line.where, cells)


def _verb(game: GameInfo, typed: str | None, *, gear: bool) -> str:
    kinds = {verb: action_for(verb, game) for verb in game.adding(Item if gear else Combatant)}
    base = preparing.Preparable if gear else preparing.Copyable
    verbs = [verb for verb, kind in kinds.items() if issubclass(kind, base)]
    if not verbs:
        whom = "gear" if gear else "combatants"
        raise IllegalError(f"{game.title} cannot prepare {whom} in a table: leave that row out.")
    what = f"command for a row {'with' if gear else 'without'} an owner"
    return pick(typed or verbs[0], verbs, str, what)


def _typed(game: GameInfo, verb: str, key: str, cell: str) -> str:
    """A cell as the option would be typed."""
    field = action_for(verb, game).fields.get(key)
    if field and field.kind == "flag" and cell.casefold() in _TICKS:
        return "yes"
    whole = _WHOLE.fullmatch(plain_dashes(cell))
    if whole and (not field or field.kind == "number"):
        return whole[1]
    return _with_breaks(cell) if key in ("notes", "player-notes") else cell


def _with_breaks(cell: str) -> str:
    return "\n".join(part.strip() for part in cell.split(_BREAK.strip()))


def _add_row(scene: Scene, stage: Scene, cast: Cast, cells: dict[str, str]) -> None:
    game, within = scene.game, cells.pop("encounter")
    if "name" not in cells:
        raise UnreadableError("It has no name: give one.")
    verb = _verb(game, cells.pop("command", None), gear="owner" in cells)
    spec: Spec = {key: _typed(game, verb, key, cell) for key, cell in cells.items()}
    if "owner" in cells:
        if not add_from(stage, verb, spec):
            raise IllegalError(f"{cells['owner']} has that already: give it one row.")
        return
    kind = action_for(verb, game)
    count = kind.fields["count"].read("count", spec.pop("count")) if "count" in spec else 1
    if "like" not in spec:
        spec = {**game.part(Editing).foe_options, **spec}
    spec, gear = preparing.with_model(scene, verb, spec, within, cast)
    (who,) = preparing.add_with_gear(stage, verb, spec, gear)
    cast.counts[who.id] = count


def _fill(scene: Scene, name: str, rows: Sequence[_EncounterRow]) -> PreparedEncounter:
    row, notes = rows[0], []
    try:
        encounter = preparing.new_encounter(scene, name)
        with preparing.editing(scene, encounter) as (stage, cast):
            # Add gear last, since a sorted spreadsheet may list it above its owner.
            for row in sorted(rows, key=lambda each: "owner" in each.cells):
                if {"encounter", "notes"}.issuperset(row.cells):
                    notes.append(_with_breaks(row.cells.get("notes", "")))
                    if len("\n".join(notes)) > NOTE_LIMIT:
                        raise LimitError(f"Notes have at most {NOTE_LIMIT:,} characters: cut them.")
                else:
                    _add_row(scene, stage, cast, dict(row.cells))
                    preparing.check_cast(cast)
    except RollkeeperError as refusal:
        about = f" ({row.cells['name'][:40]})" if "name" in row.cells else ""
        # Spell options as plain keys: here they are columns, not fields of the import form.
        cause = worded(refusal.sentence, options=str, commands=str)
        raise UnreadableError(f"{row.where}{about}: {cause}") from None
    return scene.state.update(encounter, notes="\n".join(filter(None, notes)))


def add_encounters(
    scene: Scene, grids: Sequence["NamedGrid"], name: str, file: str, *, overwrite: bool
) -> list[PreparedEncounter]:
    """Rows that name no encounter go into `name`, or else their heading, or else `file`."""
    rows = [row for grid in grids for row in _rows(scene.game, grid, name, file)]
    if not rows:
        raise UnreadableError(
            'No rows were found under a header: head one column "name", and the others with the '
            'names of options, such as "count".'
        )
    if len(rows) > MOST_ROWS:
        raise LimitError(f"A file of encounters may have {MOST_ROWS:,} rows: split it.")
    encounters: dict[str, list[_EncounterRow]] = {}
    for row in rows:
        if not row.cells["encounter"]:
            raise UnreadableError(
                f'{row.where} is in no encounter: add a column "encounter", or give a name.',
                field="name",
            )
        encounters.setdefault(fold(row.cells["encounter"]), []).append(row)
    olds = [old for each in encounters if (old := prepared.namesake(scene.state, each))]
    if olds and not overwrite:
        raise IllegalError(
            f"The campaign has {listed([old.name for old in olds])} already: give another name, or "
            + if_typed("add --overwrite", "choose to replace")
            + ".",
            field="overwrite",
        )
    for old in olds:
        preparing.remove_encounter(scene, old)
    return [_fill(scene, some[0].cells["encounter"], some) for some in encounters.values()]

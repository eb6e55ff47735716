"""Prepared encounters to and from a table whose columns are the options' names."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NOTE_LIMIT
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, RollkeeperError, UnreadableError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold, listed, pick
from rollkeeper.model.prepared import Cast, PreparedEncounter
from rollkeeper.model.records import Combatant, Item
from rollkeeper.play.editing.editable import Editing, editable
from rollkeeper.play.editing.specs import NONE, Spec, Verbatim, add_from, muted, spec_of
from rollkeeper.play.encounters import preparing
from rollkeeper.play.encounters.bestiaries import MOST_ROWS, Row, as_typed
from rollkeeper.tables.grids import write_grid
from rollkeeper.tables.report import Report, quoted
from rollkeeper.wording import worded

_LEADING = ("encounter", "command", "name", "owner", "count")
# A cell is read as one line, so a pilcrow stands for a new one, and two for a pilcrow.
_PILCROWS = re.compile(" ?(?<!¶)¶(?!¶) ?|¶¶")
_NOTES = ("notes", "player-notes", "description")
# These would be read as an empty cell or as no value, unless a backslash comes first.
_RESERVED = re.compile(r"\\*(?:[-–—]|none)", re.IGNORECASE)
_ALSO_IN_WORDS = ("size", "armor")
"""Numbers on a sheet, which bestiaries give as Large or leather."""


def _is_words(cell: str) -> bool:
    return not any(map(str.isdigit, cell)) and fold(cell) != NONE


def _cell(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(value)
    if key in _NOTES:
        text = text.replace("¶", "¶¶").replace("\n", " ¶ ")
    return f"\\{text}" if value is not NONE and _RESERVED.fullmatch(text) else text


def _words(key: str, cell: str) -> str:
    if cell.startswith("\\") and _RESERVED.fullmatch(cell):
        return Verbatim(cell[1:])
    return _PILCROWS.sub(lambda m: "¶" if m[0] == "¶¶" else "\n", cell) if key in _NOTES else cell


def _specs(scene: Scene, encounter: PreparedEncounter, cast: Cast) -> Iterator[Spec]:
    stage = muted(scene, cast.state)
    if encounter.notes or not cast.members:
        yield {"notes": Verbatim(encounter.notes)}
    for who in cast.members:
        own = {"command": added_by(scene.game, who), "name": Verbatim(who.name)}
        # A copy would begin without these, but a prepared line has them on purpose.
        parts = editable(who, scene.game).items()
        worn: Spec = {
            key: part.now(who) for key, part in parts if not part.copied and part.now(who)
        }
        spec = spec_of(stage, who) | worn | own | {"count": cast.amount(who)}
        yield spec | {key: NONE for key in scene.game.part(Editing).foe_options if key not in spec}
        for item in cast.state.items(who):
            names = {"name": Verbatim(item.name), "owner": Verbatim(who.name)}
            yield spec_of(stage, item) | {"command": added_by(scene.game, item), **names}


def write_encounters(
    scene: Scene, casts: Sequence[tuple[PreparedEncounter, Cast]], form: str
) -> str:
    rows = [
        spec | {"encounter": Verbatim(encounter.name)}
        for encounter, cast in casts
        for spec in _specs(scene, encounter, cast)
    ]
    used = dict.fromkeys([*_LEADING, *(key for row in rows for key in row)])
    columns = sorted(used, key=lambda key: key == "notes")
    cells = ([_cell(key, row.get(key, "")) for key in columns] for row in rows)
    return write_grid([columns, *cells], form)


def _verb(game: GameInfo, typed: str | None, *, gear: bool) -> str:
    kinds = {verb: action_for(verb, game) for verb in game.adding(Item if gear else Combatant)}
    base = preparing.Preparable if gear else preparing.Copyable
    verbs = [verb for verb, kind in kinds.items() if issubclass(kind, base)]
    if not verbs:
        whom = "gear" if gear else "combatants"
        raise IllegalError(f"{game.title} cannot prepare {whom} in a table: leave that row out.")
    what = f"command for a row {'with' if gear else 'without'} an owner"
    return pick(typed or verbs[0], verbs, str, what)


class Importer:
    """Makes prepared encounters of rows, and keeps what it has to say of them."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._report = Report()
        self._noted: dict[str, None] = {}
        self._copies: dict[tuple[str, str], tuple[Spec, list[Item]]] = {}
        self._made = 0

    @property
    def remarks(self) -> list[str]:
        kept = [f"Kept as notes, since no rule reads them: {listed([*self._noted])}."]
        return [*(kept if self._noted else ()), *self._report.sentences()]

    def _spec(self, verb: str, row: Row, noted: dict[str, str]) -> Spec:
        spec, fields = {}, action_for(verb, self._scene.game).fields
        for key, cell in row.cells.items():
            numeric = key not in fields or fields[key].kind == "number"
            if key in _ALSO_IN_WORDS and numeric and "owner" not in row.cells and _is_words(cell):
                heading = row.headings[key]
                noted[heading], self._noted[heading[:40]] = cell, None
                continue
            spec[key], whole = as_typed(key, fields.get(key), _words(key, cell))
            if not whole:
                noted[row.headings[key]] = cell
                heading = f"{row.where}: {row.headings[key]}"
                taken = spec[key] or spec.pop(key) or "a note, so the default holds"
                self._report.warn("such cells", f"{heading} {cell[:40]} is taken as {taken}.")
        spec.pop("command", None)
        return spec

    def _add_row(self, stage: Scene, cast: Cast, row: Row) -> None:
        if "name" not in row.cells:
            raise UnreadableError("It has no name: give one.")
        verb = _verb(stage.game, row.cells.get("command"), gear="owner" in row.cells)
        noted: dict[str, str] = {}
        spec, others = self._spec(verb, row, noted), dict[str, str]()
        record: Combatant | Item
        if "owner" in spec:
            if not (added := add_from(stage, verb, spec, others)):
                raise IllegalError(f"{spec['owner']} has that already: give it one row.")
            record = added[0]
        else:
            record = self._add_combatant(stage, cast, verb, spec, row.encounter, others)
        known = [*action_for(verb, stage.game).fields, *editable(record, stage.game), *_LEADING]
        for key in others:
            heading = row.headings.get(key, key)
            # Taken for a note, a misspelt "hidden" would show the ambush.
            if near := get_close_matches(key[:40], known, 1, 0.8):
                raise UnreadableError(
                    f'The column "{heading[:40]}" may be a slip for {near[0]}: rename it.'
                )
            noted[heading], self._noted[heading[:40]] = row.cells[key], None
        if noted:
            _add_notes(stage, record, "; ".join(f"{key}: {cell}" for key, cell in noted.items()))

    def _add_combatant(
        self, stage: Scene, cast: Cast, verb: str, spec: Spec, within: str, others: dict[str, str]
    ) -> Combatant:
        amount, gear = str(spec.pop("count", 1)), list[Item]()
        if like := spec.pop("like", None):
            if (like, verb) not in self._copies:
                self._copies[like, verb] = preparing.model_for(
                    self._scene, verb, like, within, cast
                )
            model, gear = self._copies[like, verb]
            spec = model | spec
        else:
            spec = {**stage.game.part(Editing).foe_options, **spec}
        self._made += len(gear)
        if self._made > MOST_ROWS:
            raise LimitError(f"A file may copy {MOST_ROWS:,} pieces of gear: split it.")
        who: Combatant = add_from(stage, verb, spec, others)[0]
        preparing.give_copies(stage, who, gear)
        preparing.set_amount(stage, cast, who, amount)
        return who

    def fill(self, rows: Sequence[Row]) -> PreparedEncounter:
        scene, row, notes = self._scene, rows[0], list[str]()
        self._copies.clear()
        try:
            encounter = preparing.new_encounter(scene, str(_words("", row.encounter)))
            with preparing.editing(scene, encounter) as (stage, cast):
                # Add gear last, since a sorted spreadsheet may list it above its owner.
                for row in sorted(rows, key=lambda each: "owner" in each.cells):
                    if {"notes"}.issuperset(row.cells):
                        notes.append(_words("notes", row.cells.get("notes", "")))
                        _check_notes("\n".join(notes))
                    else:
                        self._add_row(stage, cast, row)
        except RollkeeperError as refusal:
            about = f" ({row.cells['name'][:40]})" if "name" in row.cells else ""
            # Spell options as plain keys: here they are columns, not fields of the import form.
            cause = worded(refusal.sentence, options=str, commands=str)
            refusal.find_field(row.cells)
            if (key := refusal.field) in row.cells and row.cells[key][:20] not in about + cause:
                about += f", {row.headings[key][:40]} {quoted(row.cells[key])}"
            raise UnreadableError(f"{row.where}{about}: {cause}") from None
        return scene.state.update(encounter, notes="\n".join(filter(None, notes)))


def _check_notes(notes: str) -> str:
    if len(notes) > NOTE_LIMIT:
        raise LimitError(f"Notes have at most {NOTE_LIMIT:,} characters: cut them.")
    return notes


def _add_notes(stage: Scene, record: Combatant | Item, words: str) -> None:
    name, between = ("description", "; ") if isinstance(record, Item) else ("gm_notes", "\n")
    notes = between.join(filter(None, [getattr(record, name), words]))
    stage.state.update(record, **{name: _check_notes(notes)})


def by_encounter(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """By each encounter's folded name."""
    found: dict[str, list[Row]] = {}
    for row in rows:
        if not row.encounter:
            raise UnreadableError(
                f'{row.where} is in no encounter: add a column "encounter", or give a name.',
                field="name",
            )
        found.setdefault(fold(_words("", row.encounter)), []).append(row)
    return found

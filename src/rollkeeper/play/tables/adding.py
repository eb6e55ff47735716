"""Importing tables, and choosing those to export."""

from collections.abc import Mapping, Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, flag, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, UnknownError, blaming
from rollkeeper.model import names
from rollkeeper.model.installed_games import installed
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables import storage
from rollkeeper.play.tables.listing import by_name, outline
from rollkeeper.play.tables.uses import TableRules, is_step, refit
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.tables import Reading, Table, model, read_tables
from rollkeeper.tables.limits import MAX_BYTES, MAX_TABLES
from rollkeeper.tables.links import with_links_by_name
from rollkeeper.wording import if_typed


def _spellings(name: str) -> tuple[str, str]:
    """Commands ignore accents and links ignore punctuation, so a name must be free in both."""
    return names.fold(name), model.fold(name)


def namesakes(state: State, wanted: Sequence[str]) -> list[RollTable | None]:
    taken = {key: each for each in state.all(RollTable) for key in _spellings(each.name)}
    return [next(filter(None, map(taken.get, _spellings(name))), None) for name in wanted]


def read_for(
    state: State, data: bytes | str, name: str = "", rename: str = "", encoding: str = ""
) -> Reading:
    """Read a file whose links may name the campaign's tables."""
    find = storage.Reach(state, GAME_MASTER).find
    return read_tables(data, name, rename=rename, find=find, is_step=is_step, encoding=encoding)


def chosen(state: State, seat: Seat, wanted: Sequence[str], *, built_in: bool) -> list[Table]:
    """The tables to export: those named, or all."""
    if built_in:
        every = list(
            {t.name: t for game in installed() for t in game.part(TableRules).built_in()}.values()
        )
        picked = (names.pick(name, every, lambda t: t.name, "built-in table") for name in wanted)
        return list(dict.fromkeys(picked) or every)
    records = dict.fromkeys(storage.pick_table(state, seat, name) for name in wanted)
    if found := [storage.open_table(state, each).table for each in records or by_name(state, seat)]:
        return with_links_by_name(found, storage.Reach(state, seat).find)
    raise UnknownError("There are no tables to export: add some, or ask for the built-in ones.")


class AddTables(Action):
    """Add the roll tables in some pasted text.

    The text is anything that table import reads. On a single line, semicolons part the rows.
    """

    verb, group = "table-add", "Campaign"
    caption, button = "Add tables", "Save"
    journal = "untold"
    examples = ('table-add "1-3 Fog; 4-5 Rain; 6 Hail" --name Skies --shared',)
    reports = {
        "names": (list[str], "The tables that were added."),
        "warnings": (list[str], "What may be wrong with them."),
    }

    text_: str = text("The rows, or a whole file's text.", MAX_BYTES, positional=True, rest=True)
    name: str = text("The table's name, if not its own.", NAME_LIMIT, default="")
    shared: bool = flag("Players may read it and draw from it.")
    overwrite: bool = flag("Replace the rows of a table that has the same name.")

    def _read(self, scene: Scene) -> Reading:
        pasted = self.text_
        if len(pasted.strip().splitlines()) == 1 and pasted.strip()[0] not in "{[!":
            pasted = "\n".join(row.strip() for row in pasted.split(";"))
        with blaming("text"):
            return read_for(scene.state, pasted, rename=self.name)

    def run(self, scene: Scene) -> None:
        scene.keep_secret()
        # Do not log the text: the entry's changes hold the rows already.
        scene.narration.pinned["text"] = ""
        reading = self._read(scene)
        olds = self._check_names(scene, reading.tables)
        for verb, replaced in (("Added", False), ("Replaced", True)):
            pairs = zip(reading.tables, olds, strict=True)
            if some := [outline(table) for table, old in pairs if bool(old) == replaced]:
                scene.say(f"{verb} {names.listed(some)}.")
        for table, old in zip(reading.tables, olds, strict=True):
            record = storage.keep(scene.state, table, old)
            if self.shared:
                scene.state.update(record, shared=True)
            refit(scene, record)
        for warning in reading.warnings:
            scene.say(f"Warning: {warning}")
        scene.report(names=[t.name for t in reading.tables], warnings=list(reading.warnings))

    def _check_names(self, scene: Scene, tables: Sequence[Table]) -> list[RollTable | None]:
        olds, seen = namesakes(scene.state, [table.name for table in tables]), dict[object, str]()
        for table, old in zip(tables, olds, strict=True):
            for key in {names.fold(table.name), old.id if old else table.name}:
                if seen.setdefault(key, table.name) != table.name:
                    raise IllegalError(f"{seen[key]} and {table.name} are too alike: rename one.")
        if (taken := [old.name for old in olds if old]) and not self.overwrite:
            raise IllegalError(
                f"The campaign has {names.listed(taken)} already: give another name, or "
                + if_typed("add --overwrite to replace", "choose to overwrite")
                + " the rows.",
                field="overwrite",
            )
        if len(scene.state.all(RollTable)) + olds.count(None) > MAX_TABLES:
            raise LimitError(f"A campaign holds at most {MAX_TABLES:,} tables: remove some.")
        return olds


class AddRead(AddTables):
    """The same for a file, which is read beforehand so that play does not wait for it."""

    def __init__(self, reading: Reading, given: Mapping[str, object]) -> None:
        super().__init__({**given, "text": reading.format})
        self._reading: Reading
        vars(self)["_reading"] = reading

    def _read(self, scene: Scene) -> Reading:
        return self._reading

"""Changing and removing a table."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    NOTE_LIMIT,
    choice,
    expression,
    flag,
    named,
    number,
    text,
)
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnknownError, UnreadableError
from rollkeeper.model.names import listed
from rollkeeper.model.records import State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables import storage, uses
from rollkeeper.play.tables.adding import namesakes
from rollkeeper.play.tables.renaming import rewrite_rows
from rollkeeper.play.tables.storage import Opened, Reach, ended, open_table
from rollkeeper.play.tables.uses import TableRules
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.tables import Row, Table
from rollkeeper.tables.checks import check_table
from rollkeeper.tables.limits import MAX_ROWS
from rollkeeper.tables.marks import Link, links_in, relinked
from rollkeeper.tables.model import finder
from rollkeeper.tables.ranges import Span, read_range
from rollkeeper.text import counted
from rollkeeper.wording import command, if_typed, option

_SWITCH = ("on", "off")


def _find_table(scene: Scene, name: str) -> RollTable:
    record = storage.pick_table(scene.state, scene.seat, name)
    if not record.shared:
        scene.keep_secret()
    return record


def _warn(scene: Scene, before: Table, after: Table) -> None:
    """Give only the warnings that this change introduced."""
    find = Reach(scene.state, scene.seat).find
    known = set(check_table(before, find, is_step=uses.is_step))
    fresh = [each for each in check_table(after, find, is_step=uses.is_step) if each not in known]
    for warning in fresh:
        scene.say_privately(f"Warning: {warning}")
    scene.report_privately(warnings=fresh)


def linking_to(state: State, record: RollTable) -> list[str]:
    """The names of the other tables that have a row which draws on this one."""
    records = state.all(RollTable)
    find = finder(records)
    return [
        other.name
        for other in records
        if other.id != record.id and record.id in _linked(open_table(state, other).table, find)
    ]


def _linked(table: Table, find: Callable[[str], RollTable | None]) -> dict[int, RollTable]:
    targets = (link.target(find) for row in table.rows for link in links_in(row.text))
    return {target.id: target for target in targets if target}


def mark_of(row: Row) -> str:
    """A checksum by which a form identifies a row, since rows have no ids."""
    return f"{zlib.crc32(f'{row.label} {row.text}'.encode()):08x}"


class EditRow(Action):
    """Add, rewrite or remove one row of a table.

    A row that has exactly this range is rewritten. With none, a row is added.
    """

    verb, group = "table-row", "Campaign"
    caption, button = "A table's row", "Save"
    journal = "untold"
    examples = (
        "table-row Weather 6 Hail {damage 1}",
        "table-row Weather 1-2 --row 1",
        "table-row Weather 6 --remove",
    )

    table: str = named("The table.", "table", positional=True)
    range: str = text("The totals that give the row: 7, 1-30 or 96+.", 60, positional=True)
    text_: str | None = text(
        "What the row says.", NOTE_LIMIT, positional=True, rest=True, default=None
    )
    row: int | None = number(
        "Change the row of this number, whatever its range.", 1, MAX_ROWS, default=None
    )
    was: str = text(
        "A form's mark of the row that it showed, which may have moved since.", 8, default=""
    )
    remove: bool = flag("Remove the row.")
    add: bool = flag("Add a row, even beside one that has this range.")

    def _place(self, table: Table, span: Span) -> int | None:
        if self.add:
            if self.row or self.remove:
                raise UnreadableError(
                    "A row cannot be both new and changed: choose one.", field="add"
                )
            if not self.text_:
                raise UnreadableError("A new row needs its text: say what it gives.", field="text")
            return None
        if self.was:
            alike = [at for at, row in enumerate(table.rows) if mark_of(row) == self.was]
            if not alike:
                raise IllegalError("That row has been changed or removed since: open it again.")
            return min(alike, key=lambda at: abs(at + 1 - (self.row or 0)))
        if self.row:
            if self.row > len(table.rows):
                advice = command("tables") + " shows the numbers."
                raise UnknownError(f"{table.name} has no row {self.row}: " + advice, field="row")
            return self.row - 1
        found = [at for at, row in enumerate(table.rows) if (row.low, row.high) == span]
        if len(found) > 1:
            numbers = listed([str(at + 1) for at in found], "or")
            raise IllegalError(
                "Several rows have that range: add " + option("row") + f" with {numbers}."
            )
        if not found and (self.remove or not self.text_):
            raise UnknownError(
                f"{table.name} has no row for exactly {self.range}: give a range that "
                + if_typed("tables shows", "it has")
                + ("." if self.remove else ", or the text of a new row."),
                field="range",
            )
        return next(iter(found), None)

    def run(self, scene: Scene) -> None:
        opened = open_table(scene.state, _find_table(scene, self.table))
        span = read_range(self.range)
        table, rows = opened.table, opened.table.rows
        place, old, row = self._place(table, span), 1, None
        if place is None:
            row, old = Row(*span, self.text_ or ""), 0
            earlier = (at for at, each in enumerate(rows, 1) if _start(each) < _start(row))
            place = max(earlier, default=0)
        elif not self.remove:
            if self.text_ == "":
                raise UnreadableError(
                    "A row cannot be empty: say what it gives, or remove it.", field="text"
                )
            row = Row(*span, self.text_ or rows[place].text)
        elif len(rows) == 1:
            advice = "use " + command("table-remove") + " instead."
            raise IllegalError(f"That is the only row of {table.name}: " + advice)
        after = replace(table, rows=(*rows[:place], *filter(None, [row]), *rows[place + old :]))
        record = storage.splice(scene.state, opened, place, old, row)
        uses.refit(scene, scene.state.update(record, die=after.die))
        if row:
            became = "gains" if self.add else "is now"
            whole, public = (
                ended(f"{table.name} {row.label} {became}: {each.text}")
                for each in (row, *storage.for_players(scene.state, [row]))
            )
            scene.say_privately(whole, public=public if record.shared else "")
        else:
            scene.say(f"Removed {rows[place].label} from {table.name}.")
        _warn(scene, table, after)


def _start(row: Row) -> float:
    return float("-inf") if row.low is None else row.low


def _settings(record: RollTable) -> dict[str, str]:
    switches = {"shared": record.shared, "replacement": record.replacement}
    words = {key: "on" if on else "off" for key, on in switches.items()}
    return {"name": record.name, "die": record.die, **words}


class SetTable(HasFormDefaults, Action):
    """Rename or share a table, put its drawn rows back, or have the rules use it."""

    verb, group = "table-set", "Campaign"
    caption, button = "A table's settings", "Save"
    journal = "untold"
    examples = (
        "table-set Weather --shared on",
        "table-set Weather --replacement off --put-back",
        "table-set Weather --use melee-fumble",
    )

    table: str = named("The table.", "table", positional=True, rest=True)
    name: str | None = text(
        "Its name. Links to the table follow a change.", NAME_LIMIT, default=None, fold=False
    )
    die: str | None = expression("What is rolled on it.", default=None, fold=False)
    shared: str | None = choice(
        "Whether players may read it and draw.", _SWITCH, default=None, fold=False
    )
    replacement: str | None = choice(
        "Off keeps each drawn row out.", _SWITCH, default=None, fold=False
    )
    use: str | None = choice(
        "What the rules draw on it for, besides any other use. Nothing ends them all.",
        lambda game: (*game.part(TableRules).uses, "nothing"),
        default=None,
        fold=False,
    )
    put_back: bool = flag("Put the drawn rows back.", fold=False)

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        tables = visibility.tables(state, seat)
        record = next((each for each in tables if each.name == given.get("table")), None)
        words = {"use": {key: use.words for key, use in state.game.part(TableRules).uses.items()}}
        if record is None:
            return FormDefaults(words=words)
        used = [use.words for use in uses.uses_of(state, record).values()]
        lead = f"The rules use {record.name} for {listed(used)}." if used else ""
        settings = _settings(record)
        return FormDefaults(
            {"table": record.name, **settings},
            ("table",),
            lead,
            idle=() if open_table(state, record).drawn else ("put-back",),
            needed=tuple(settings),
            words=words,
        )

    def run(self, scene: Scene) -> None:
        record = storage.pick_table(scene.state, scene.seat, self.table)
        if set(self.given) == {"table"}:
            raise UnreadableError(
                "Say what to change" + if_typed(", as in --shared on: see help table-set") + "."
            )
        if self.name == "":
            raise UnreadableError("A table needs a name: give one.", field="name")
        # A form sends every setting, so act only on those that differ.
        changed = {
            key for key, value in _settings(record).items() if self[key] not in (value, None, "")
        }
        if not (self.shared == "on" if self.shared else record.shared):
            scene.keep_secret()
        if "name" in changed:
            record = self._rename(scene, record)
        opened = open_table(scene.state, record)
        if "die" in changed:
            table = replace(opened.table, die=self["die"])
            uses.refit(scene, scene.state.update(record, die=table.die))
            scene.say(f"{record.name} is now rolled with {table.die}.")
            _warn(scene, opened.table, table)
        if "shared" in changed:
            self._share(scene, opened)
        if "replacement" in changed:
            scene.state.update(record, replacement=self.replacement == "on")
            how = "with" if self.replacement == "on" else "without"
            scene.say(f"{record.name} is now drawn {how} replacement.")
        if self.put_back or (self.replacement == "on" and opened.drawn):
            storage.mark_drawn(scene.state, opened, ())
            scene.say(f"Put {counted(len(opened.drawn), 'row')} back into {record.name}.")
        if self.use == "nothing":
            uses.end_uses(scene, scene.state.now(record))
        elif self.use:
            uses.begin_use(scene, scene.state.now(record), self.use)
        if not scene.narration.lines:
            unused = f"The rules were not using {record.name}."
            scene.say(unused if self.use else f"{record.name} is left as it was.")
        scene.report(name=record.name)

    def _rename(self, scene: Scene, record: RollTable) -> RollTable:
        name = replace(open_table(scene.state, record).table, name=self["name"]).name
        if (other := namesakes(scene.state, [name])[0]) and other.id != record.id:
            raise IllegalError(f"There is already a {other.name}: choose another name.")
        find = finder(scene.state.all(RollTable))

        def new_name(link: Link) -> str | None:
            return name if find(link.name) == link.target(find) == record else None

        rewrite_rows(scene.state, lambda words: relinked(words, new_name))
        # Do not tell players the old name of a table that was secret.
        scene.say(f"{record.name} is now called {name}.", public=None if record.shared else "")
        return scene.state.update(record, name=name)

    def _share(self, scene: Scene, opened: Opened) -> None:
        record = scene.state.update(opened.record, shared=self.shared == "on")
        scene.say(f"{record.name} is now {'shared with players' if record.shared else 'secret'}.")
        linked = _linked(opened.table, finder(scene.state.all(RollTable)))
        secret = [other.name for other in linked.values() if not other.shared]
        if record.shared and secret:
            advice = f"A player's draw follows no link to {listed(secret, 'or')}: share that too."
            scene.say(advice, public="")


class RemoveTable(Action):
    """Remove a table. Where the rules drew on it, the usual rule comes back."""

    verb, group = "table-remove", "Campaign"
    caption, button = "Remove a table", "Remove"
    journal = "untold"
    examples = ("table-remove Weather",)

    table: str = named("The table.", "table", positional=True, rest=True)

    def run(self, scene: Scene) -> None:
        record = _find_table(scene, self.table)
        scene.say(f"Removed the table {record.name}.")
        if linking := linking_to(scene.state, record):
            scene.say(f"Warning: links to it in {listed(linking)} now lead nowhere.", public="")
        uses.end_uses(scene, record)
        storage.discard(scene.state, record)
        scene.report(name=record.name)

"""Checking, importing and exporting files of roll tables."""

import sys
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from rollkeeper.cli.files import (
    encoding_option,
    format_option,
    overwrite_option,
    read_file,
    typed_path,
    write_file,
)
from rollkeeper.cli.session import Session
from rollkeeper.engine.scene.answer import Answer, Grid
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.model.names import listed
from rollkeeper.play.tables.adding import AddRead, chosen, read_for
from rollkeeper.play.tables.listing import SHOWN, outline, tables_json
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage.folder import SUFFIX
from rollkeeper.tables import Table, write_tables
from rollkeeper.tables.limits import MAX_BYTES
from rollkeeper.tables.writing import FORMATS
from rollkeeper.text import counted

_BY_SUFFIX = {suffix: form for form, suffix in FORMATS.items()} | {".markdown": "markdown"}
_TABLES_SHOWN = 10
_name = click.option("--name", default="", help="The table's name, if not its own or the file's.")


@click.group()
def table() -> None:
    """Check, import and export files of roll tables.

    To list them see tables, to change one see table-set and table-row, and to roll see draw.

    Example: table import encounters.csv
    """


def read_table_file(session: Session, file: str) -> tuple[bytes, str]:
    """Its bytes, and its name without the suffix."""
    if file != "-":
        return read_file(file, MAX_BYTES), typed_path(file).stem
    if session.playing or sys.stdin is None:
        raise IllegalError("Standard input cannot carry a table here: name its file.")
    return sys.stdin.buffer.read(MAX_BYTES + 1), ""


def file_format(path: Path | None, given: str | None, forms: Collection[str]) -> str:
    """Which of the forms to write: the one given, or else the one that the suffix tells."""
    if path is None:
        return given or "markdown"
    if path.suffix.casefold().startswith((SUFFIX, ".xls")):
        raise UnreadableError(f"Tables are not written as {path.suffix}: call it {path.stem}.csv.")
    if (form := given or _BY_SUFFIX.get(path.suffix.casefold(), "")) not in forms:
        suffixes = listed([FORMATS[each] for each in forms], "or")
        raise UnreadableError(
            f"The name {path} does not tell the format: end it in {suffixes}, or add --format."
        )
    return form


def _grid(found: Table) -> Grid:
    rows = [(row.label, row.text) for row in found.rows[:SHOWN]]
    if more := len(found.rows) - len(rows):
        rows.append(("", f"and {counted(more, 'more row')}"))
    return Grid(found.name, (found.die, "Result"), tuple(rows))


@table.command()
@click.argument("file")
@_name
@encoding_option
@click.pass_obj
def check(session: Session, file: str, name: str, encoding: str) -> None:
    """Show how a file would be read, with its warnings. It stores nothing.

    It needs no campaign. With - for FILE it is read from standard input.

    Example: table check encounters.csv
    """
    state = Referee(session.maybe_store()).state()
    reading = read_for(state, *read_table_file(session, file), name, encoding)
    lines = [f"Found {listed([*map(outline, reading.tables)])}."]
    lines += (f"Warning: {warning}" for warning in reading.warnings)
    result = {"tables": tables_json(reading.tables), "warnings": list(reading.warnings)}
    grids = tuple(map(_grid, islice(reading.tables, _TABLES_SHOWN)))
    session.screen.answer(Answer(tuple(lines), result, grids))


@table.command("import")
@click.argument("file")
@_name
@encoding_option
@click.option("--shared", is_flag=True, help="Players may read the tables and draw from them.")
@click.option("--overwrite", is_flag=True, help="Replace the rows of tables of the same names.")
@click.pass_obj
def import_(
    session: Session, file: str, name: str, encoding: str, shared: bool, overwrite: bool
) -> None:
    """Add every table in a file to the campaign, or none.

    It reads CSV, TSV, xlsx, Markdown, Foundry JSON, Roll20 exports and plain text. With - for
    FILE it is read from standard input.

    Example: table import encounters.csv --name "Desert encounters"
    """
    reading = read_for(session.store().state(), *read_table_file(session, file), name, encoding)
    answer = session.perform(AddRead(reading, {"shared": shared, "overwrite": overwrite}))
    result = {"tables": tables_json(reading.tables), **answer.result}
    session.screen.answer(replace(answer, result=result))


@table.command()
@click.argument("file", default="-", metavar="[FILE]")
@click.option("--name", "names", multiple=True, help="Which table. May be repeated. Default: all.")
@click.option("--built-in", is_flag=True, help="The rules' own tables, to start from.")
@format_option(tuple(FORMATS))
@overwrite_option
@click.pass_obj
def export(
    session: Session,
    file: str,
    names: tuple[str, ...],
    built_in: bool,
    form: str | None,
    overwrite: bool,
) -> None:
    """Write tables as CSV, Markdown or Foundry JSON.

    With no FILE they are printed. The built-in ones need no campaign.

    Example: table export weather.csv --name Weather
    Example: table export arc.md --built-in
    """
    path = None if file == "-" else typed_path(file)
    form = file_format(path, form, FORMATS)
    store = None if built_in else session.store()
    tables = chosen(Referee(store).state(), GAME_MASTER, names, built_in=built_in)
    text = write_tables(tables, form).decode()
    result = {"format": form, "names": [each.name for each in tables]}
    if path is None:
        return session.screen.answer(Answer(result=result, document=text))
    write_file(path, [text], overwrite=overwrite, source=store.path if store else None)
    lines = [f"Wrote {listed(result['names'])} to {path}."]
    if form == "foundry" and len(tables) > 1:
        lines.append("Foundry itself takes one table to a file: choose one with --name.")
    if form == "foundry" and '"documentUuid"' in text:
        lines.append(
            "Links need the tables' ids, which Import Data drops: create them with keepId."
        )
    return session.screen.say(*lines, file=str(path), **result)

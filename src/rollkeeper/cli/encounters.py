"""Importing and exporting files of prepared encounters."""

import click

from rollkeeper.cli.files import format_option, output_path, overwrite_option, write_file
from rollkeeper.cli.session import Session
from rollkeeper.cli.tables import file_format, read_table_file
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.model.names import listed
from rollkeeper.play.encounters.verbs import FORMATS, AddPreparedFile, ListPrepared


@click.group()
def encounters() -> None:
    """Import and export files of prepared encounters.

    To list them see prepared, to begin one see prepare, and to play one see start.

    Example: encounters import dunes.csv
    """


@encounters.command("import")
@click.argument("file")
@click.option("--name", default="", help="The encounter of rows that name none.")
@click.option("--overwrite", is_flag=True, help="Replace encounters that have the same names.")
@click.pass_obj
def import_(session: Session, file: str, name: str, overwrite: bool) -> None:
    """Add every encounter in a file to the campaign, or none.

    It reads CSV, TSV, xlsx and Markdown, with the options' names as columns. With - for FILE it
    is read from standard input.

    Example: encounters import dunes.xlsx
    """
    from rollkeeper.tables.grids import read_grids

    data, stem = read_table_file(session, file)
    action = AddPreparedFile(read_grids(data), stem, {"name": name, "overwrite": overwrite})
    session.screen.answer(session.perform(action))


@encounters.command()
@click.argument("file", default="-", metavar="[FILE]")
@click.option("--name", help="Which encounter. Default: all.")
@format_option(FORMATS)
@overwrite_option
@click.pass_obj
def export(
    session: Session, file: str, name: str | None, form: str | None, overwrite: bool
) -> None:
    """Write prepared encounters as CSV or Markdown. With no FILE they are printed.

    Example: encounters export dunes.csv
    """
    path, store = output_path(file, ".csv"), session.store()
    form = file_format(path, form, FORMATS)
    answer = session.perform(ListPrepared({"encounter": name, "format": form}))
    result = {"format": form, "names": [each["name"] for each in answer.result["encounters"]]}
    if path is None:
        return session.screen.answer(Answer(result=result, document=answer.document))
    write_file(path, [answer.document or ""], overwrite=overwrite, source=store.path)
    wrote = f"Wrote {listed(result['names'])} to {path}."
    return session.screen.say(wrote, file=str(path), **result)

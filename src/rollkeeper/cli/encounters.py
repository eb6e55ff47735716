"""Importing and exporting files of prepared encounters."""

import click

from rollkeeper.cli.files import (
    encoding_option,
    format_option,
    output_path,
    overwrite_option,
    write_file,
)
from rollkeeper.cli.session import Session
from rollkeeper.cli.tables import file_format, read_table_file
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.model.names import listed
from rollkeeper.play.encounters.verbs import FORMATS, AddPreparedFile, ListPrepared

_name = click.option("--name", default="", help="The encounter of rows that name none.")


@click.group()
def encounters() -> None:
    """Check, import and export files of prepared encounters.

    To list them see prepared, to begin one see prepare, and to play one see start.

    Example: encounters import dunes.csv
    """


def _add(session: Session, file: str, name: str, encoding: str, **given: bool) -> None:
    from rollkeeper.play.encounters.bestiaries import read_bestiary

    data, stem = read_table_file(session, file)
    bestiary = read_bestiary(session.store().game, data, name, stem, encoding)
    session.screen.answer(session.perform(AddPreparedFile(bestiary, given)))


@encounters.command()
@click.argument("file")
@_name
@encoding_option
@click.pass_obj
def check(session: Session, file: str, name: str, encoding: str) -> None:
    """Show how a file would be read, and what would be set aside. It stores nothing.

    Example: encounters check dunes.xlsx
    """
    _add(session, file, name, encoding, check=True)


@encounters.command("import")
@click.argument("file")
@_name
@encoding_option
@click.option("--overwrite", is_flag=True, help="Replace encounters that have the same names.")
@click.pass_obj
def import_(session: Session, file: str, name: str, encoding: str, overwrite: bool) -> None:
    """Add every encounter in a file to the campaign, or none.

    It reads CSV, TSV, xlsx and Markdown, with the options' names as columns. With - for FILE it
    is read from standard input.

    Example: encounters import dunes.xlsx
    """
    _add(session, file, name, encoding, overwrite=overwrite)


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

"""Files of single characters."""

import click

from rollkeeper.cli.files import (
    encoding_option,
    output_path,
    overwrite_option,
    read_file,
    write_file,
)
from rollkeeper.cli.session import Session
from rollkeeper.play.roster.character_files import LARGEST_FILE, ImportCharacter, SaveCharacter


@click.group()
def characters() -> None:
    """Move a character, with their gear, from one campaign to another.

    Example: characters export Mira mira.json
    """


@characters.command()
@click.argument("name")
@click.argument("file")
@overwrite_option
@click.pass_obj
def export(session: Session, name: str, file: str, overwrite: bool) -> None:
    """Save a character and their gear to a file.

    Example: characters export Mira mira.json
    """
    path = output_path(file, ".json")
    answer = session.perform(SaveCharacter({"name": name}))
    if path is None:
        return session.screen.answer(answer)
    write_file(path, [answer.document or ""], overwrite=overwrite, source=session.store().path)
    return session.screen.say(f"Exported {answer.result['name']} to {path}.", file=str(path))


@characters.command("import")
@click.argument("file")
@click.option("--name", default="", help="Their name here, if not their own.")
@encoding_option
@click.pass_obj
def import_(session: Session, file: str, name: str, encoding: str) -> None:
    """Bring in a character that was exported from another campaign of this game.

    Example: characters import mira.json
    """
    text = session.decoded(read_file(file, LARGEST_FILE), file, encoding)
    session.screen.answer(session.perform(ImportCharacter({"text": text, "name": name})))

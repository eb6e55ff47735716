"""Writing out the journal and the character sheets."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rollkeeper.cli.files import format_option, output_path, overwrite_option, write_file
from rollkeeper.cli.session import Session
from rollkeeper.errors import UnreadableError
from rollkeeper.model.names import listed
from rollkeeper.seats.visibility import GAME_MASTER

if TYPE_CHECKING:
    from rollkeeper.story.journal import Format

_FORMATS: dict[str, "Format"] = {
    "md": "markdown",
    "markdown": "markdown",
    "txt": "markdown",
    "html": "html",
    "htm": "html",
}
_file = click.argument("file", default="-", metavar="[FILE]")


def _target(file: str) -> Path | None:
    path = output_path(file, ".html")
    if path and path.suffix.casefold() == ".pdf":
        raise UnreadableError(
            f"Rollkeeper writes no PDF: save {path.stem}.html, and print that to PDF from a "
            "browser."
        )
    return path


def _format_of(path: Path) -> "Format | None":
    return _FORMATS.get(path.suffix[1:].casefold())


def _print(session: Session, chunks: Iterator[str]) -> None:
    screen = session.screen
    if screen.as_json:
        screen.document('{"text": "", "document": "')
    try:
        for chunk in chunks:
            screen.document(json.dumps(chunk)[1:-1] if screen.as_json else chunk)
    finally:
        # Even after damage is met half way, so that the refusal is a line of JSON by itself.
        if screen.as_json:
            screen.document('"}\n')


@click.command()
@_file
@click.option("--adventure", type=int, metavar="N", help="Only this one. 0 is the prologue.")
@click.option("--players", is_flag=True, help="The players' edition, which holds no secret.")
@format_option(("markdown", "md", "html"))
@overwrite_option
@click.pass_obj
def journal(
    session: Session,
    file: str,
    adventure: int | None,
    players: bool,
    form: str | None,
    overwrite: bool,
) -> None:
    """Write the campaign's story, as Markdown or as one printable page.

    It holds the game master's secrets unless --players is given. With no FILE it is printed.

    Example: journal desert.html --players
    Example: journal --adventure 2
    """
    from rollkeeper.story.journal import journal_chunks

    path = _target(file)
    chosen = _FORMATS[form or "markdown"] if form or path is None else _format_of(path)
    if chosen is None:
        raise UnreadableError(
            f"The name {file} does not tell the format: end it in .md or .html, or add --format."
        )
    store = session.store()
    chunks = journal_chunks(store, GAME_MASTER, chosen, adventure=adventure, players=players)
    if path is None:
        return _print(session, chunks)
    write_file(path, chunks, overwrite=overwrite, source=store.path)
    line = (
        f"Wrote the players' journal to {path}."
        if players
        else f"Wrote the journal to {path}, secrets included. For the players' own, add --players."
    )
    return session.screen.say(line, file=str(path), format=chosen)


@click.command()
@_file
@click.option("--name", "names", multiple=True, metavar="NAME", help="Whose. May be repeated.")
@overwrite_option
@click.pass_obj
def sheets(session: Session, file: str, names: tuple[str, ...], overwrite: bool) -> None:
    """Write character sheets as an HTML page that prints one to a side of paper.

    With no --name they are the party's. With no FILE the HTML is printed.

    Example: sheets party.html
    Example: sheets kaylia.html --name Kaylia
    """
    from rollkeeper.story.sheets import chosen, sheets_chunks

    path = _target(file)
    if path and _format_of(path) != "html":
        raise UnreadableError(
            f"Sheets are a web page: call it {path.stem}.html, and say whose with --name."
        )
    state, people = chosen(session.store(), GAME_MASTER, names)
    chunks = sheets_chunks(state, GAME_MASTER, people)
    if path is None:
        return _print(session, chunks)
    write_file(path, chunks, overwrite=overwrite, source=session.store().path)
    whose = [who.name for who in people]
    line = f"Wrote the sheet{'s' if len(whose) > 1 else ''} of {listed(whose)} to {path}."
    return session.screen.say(line, file=str(path), names=whose)

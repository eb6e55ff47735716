"""Exporting a campaign, restoring one, and checking one."""

import sys
from contextlib import closing, nullcontext

import click

from rollkeeper.cli import files
from rollkeeper.cli.session import Session
from rollkeeper.errors import IllegalError, StorageError
from rollkeeper.storage import backup
from rollkeeper.storage.store import Store
from rollkeeper.text import counted


@click.command()
@click.argument("file")
@files.overwrite_option
@click.pass_obj
def export(session: Session, file: str, overwrite: bool) -> None:
    """Save the whole campaign as JSON, even during play.

    It holds the game master's secrets, and no one's token. With - for FILE it is printed.

    Example: export desert.json
    """
    store, path = session.store(), files.output_path(file, ".json")
    if path is None:
        for chunk in backup.export_chunks(store):
            session.screen.document(chunk.replace("\n", "") if session.screen.as_json else chunk)
        session.screen.document("\n" if session.screen.as_json else "")
        return
    files.write_file(path, backup.export_chunks(store), overwrite=overwrite, source=store.path)
    session.screen.say(f"Exported {store.path.name} to {path}.", file=str(path))


@click.command()
@click.argument("source", metavar="EXPORT")
@click.argument("file")
@files.overwrite_option
@click.pass_obj
def restore(session: Session, source: str, file: str, overwrite: bool) -> None:
    """Make a campaign file from an export.

    It has the same sheets, log and undo history. A damaged export is refused whole. With - for
    EXPORT it is read from standard input.

    Example: restore desert.json desert-copy.rollkeeper
    """
    path, piped = files.new_campaign_path(file), source == "-"
    if piped and (session.playing or sys.stdin is None):
        raise IllegalError("Standard input cannot carry an export here: name its file.")
    with nullcontext(sys.stdin.buffer) if piped else files.open_file(source) as stream:
        copied = None if piped else files.typed_path(source)
        files.check_free(path, overwrite=overwrite, source=copied)
        # Windows cannot replace a file that is open.
        session.close()
        backup.restore(stream, path, overwrite=overwrite)
    if session.playing:
        session.use(str(path))
    with closing(Store(path)) as store:
        entries = store.latest()
    line = f"Restored {path}, with {counted(entries, 'entry', 'entries')}."
    session.screen.say(line, file=str(path), entries=entries)


@click.command()
@click.option("--rebuild", is_flag=True, help="Rebuild the sheets from the log if they differ.")
@click.pass_obj
def verify(session: Session, rebuild: bool) -> None:
    """Check the whole campaign file, and that its sheets follow from its log.

    Example: verify
    """
    store = session.store()
    agreed = store.verify(rebuild=rebuild)
    if not (agreed or rebuild):
        raise StorageError(
            f"The log of {store.path.name} is sound, and its sheets differ from it: copy the "
            "file, then run verify --rebuild."
        )
    entries = counted(store.latest(), "entry", "entries")
    line = f"{store.path.name} is sound, with {entries}." if agreed else "The sheets were rebuilt."
    session.screen.say(line, entries=store.latest(), rebuilt=not agreed)

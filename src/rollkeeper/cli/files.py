"""Files that the user names."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from rollkeeper.errors import LimitError, StorageError, UnreadableError
from rollkeeper.storage.files import drafted
from rollkeeper.storage.folder import SUFFIX, check_name

overwrite_option = click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
encoding_option = click.option(
    "--encoding", default="", metavar="NAME", help="The file's, such as cp1250. Default: a guess."
)


def format_option(forms: Sequence[str]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    help = "Default: by FILE's suffix, or Markdown when it is printed."
    return click.option(
        "--format", "form", type=click.Choice(forms, case_sensitive=False), help=help
    )


def typed_path(typed: str) -> Path:
    """With ~ expanded, because neither the prompt nor a Windows shell does that."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises on an unknown user)
    if path.name in ("", "..") or "\0" in typed:
        raise UnreadableError(f'"{typed[:80]}" is not the name of a file: give one.')
    check_name(path)
    return path


def new_campaign_path(typed: str) -> Path:
    path = typed_path(typed)
    return path if path.suffix else path.with_name(path.name + SUFFIX)


def output_path(typed: str, usual_suffix: str) -> Path | None:
    """Where to save anything but a campaign. None stands for standard output."""
    if typed == "-":
        return None
    path = typed_path(typed)
    # This also covers the file that SQLite keeps beside a campaign while it writes.
    if path.suffix.casefold().startswith(SUFFIX):
        raise UnreadableError(
            f"{path.name} is a name for a campaign: call it {path.stem}{usual_suffix}."
        )
    return path


def _unreadable(name: str, error: OSError) -> StorageError:
    return StorageError(f"{name} cannot be read ({error.strerror}): check the name.")


def open_file(name: str) -> BinaryIO:
    try:
        return typed_path(name).open("rb")
    except OSError as error:
        raise _unreadable(name, error) from error


def read_file(name: str, most: int) -> bytes:
    """At most `most` bytes are read, so a huge or endless file is refused at once."""
    with open_file(name) as file:
        try:
            raw = file.read(most + 1)
        except OSError as error:
            raise _unreadable(name, error) from error
    if len(raw) > most:
        raise LimitError(f"{name} is past the limit of {most // 10**6} MB: split it.")
    return raw


def check_free(path: Path, *, overwrite: bool, source: Path | None) -> None:
    """Refuse to replace a file unasked, or the very `source` that it is made from."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return
    if source and path.samefile(source):
        raise StorageError(f"{path} is the file being copied: choose another name.")
    if not overwrite:
        raise StorageError(f"{path} already exists: choose another name, or add --overwrite.")


def write_file(path: Path, chunks: Iterable[str], *, overwrite: bool, source: Path | None) -> None:
    """Save text as UTF-8, whole or not at all."""
    check_free(path, overwrite=overwrite, source=source)
    with drafted(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        file.writelines(chunk.encode() for chunk in chunks)
        file.flush()
        os.fsync(file.fileno())

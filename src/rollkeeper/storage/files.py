"""Creating a file atomically."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollkeeper.errors import StorageError
from rollkeeper.storage.folder import SUFFIX, check_name

_DRAFT = ".rollkeeper-draft"
_DAY = 86_400


def _sweep(folder: Path) -> None:
    """Delete the drafts that killed programs left a day or more ago."""
    with suppress(OSError):
        for draft in folder.glob(f"*{_DRAFT}"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _DAY:
                    draft.unlink()


def _claim(draft: Path, path: Path) -> None:
    """Move the draft to `path`. Fails if that exists, even if it has only just appeared."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # Memory sticks and some shared folders have no links.
        path.touch(exist_ok=False)
        draft.replace(path)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def drafted(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a temporary path to write and sync. It becomes `path` if the block succeeds."""
    name = path.name
    taken = StorageError(f"{name} already exists: choose another name, or move that file away.")
    if "\0" in str(path):
        raise StorageError("A file's name cannot hold a null character: choose another.")
    check_name(path)
    if name.casefold().endswith(f"{SUFFIX}-journal"):
        raise StorageError(
            f"SQLite would take {name} for its own file and delete it: choose another name."
        )
    if os.path.lexists(path) and not (overwrite and os.path.isfile(path)):  # noqa: PTH113
        raise taken
    path = Path(os.path.realpath(path))
    draft = path.with_name(f"unfinished-{os.urandom(8).hex()}{_DRAFT}")
    _sweep(path.parent)
    try:
        draft.touch(exist_ok=False)
        if overwrite and path.exists():
            draft.chmod(path.stat().st_mode | 0o600)
        yield draft
        if overwrite:
            draft.replace(path)
        else:
            _claim(draft, path)
        _sync_folder(path.parent)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        # The draft shows that the folder can be written. Windows replaces no file that is open.
        if isinstance(error, PermissionError) and all(map(os.path.lexists, (draft, path))):
            raise StorageError(
                f"{name} cannot be replaced, as it is open or protected: close any program that "
                "has it open, such as the live table, or choose another name."
            ) from error
        raise StorageError(
            f"{name} cannot be made ({error.strerror}): check that its folder exists, can be "
            "written and has room."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()

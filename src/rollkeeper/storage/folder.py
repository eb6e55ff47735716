"""A folder of campaigns, for the programs that keep many."""

import itertools
import os
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from rollkeeper.errors import StorageError
from rollkeeper.model.names import fold

SUFFIX = ".rollkeeper"
_REMOVED = re.compile(rf"(.+\{SUFFIX})\.removed(?:-\d+)?")
WINDOWS = os.name == "nt"
_DEVICES = re.compile(r"(?i)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?")
"""Names that Windows keeps for itself, whatever their suffix."""
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')


def check_name(path: Path) -> None:
    """Refuse what Windows would take for a device, or for a hidden part of another file."""
    if not WINDOWS:
        return
    whole = PureWindowsPath(path)

    for part in whole.parts[bool(whole.anchor) :]:
        if device := _DEVICES.fullmatch(part):
            raise StorageError(f"Windows keeps the name {device[1]} for a device: choose another.")
        if _FORBIDDEN.search(part):
            raise StorageError('Windows allows none of < > : " | ? * in a name: choose another.')


def campaigns_in(folder: Path) -> list[Path]:
    """The campaign files, without the ._ files that macOS leaves on a memory stick."""
    with suppress(OSError):
        return sorted(each for each in folder.glob(f"[!.]*{SUFFIX}") if each.is_file())
    return []


def removed_from(folder: Path) -> dict[Path, Path]:
    """The campaigns that were set aside, each with the path that it had."""
    with suppress(OSError):
        files = sorted(folder.glob(f"[!.]*{SUFFIX}.removed*"))
        return {f: folder / found[1] for f in files if (found := _REMOVED.fullmatch(f.name))}
    return {}


def _rename(path: Path, target: Path) -> Path:
    try:
        return path.rename(target)
    except OSError as error:
        raise StorageError(
            f"{path.name} cannot be moved ({error.strerror}): close any program that has it open."
        ) from error


def unused(stem: str, suffix: str = "") -> Path:
    """A path that does not exist yet, numbered if need be."""
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def set_aside(path: Path) -> Path:
    return _rename(path, unused(f"{path}.removed"))


def put_back(aside: Path, path: Path) -> Path:
    """Restore a removed campaign, under its old name if that is free, so that its links work."""
    return _rename(aside, free_path(path.parent, path.stem) if os.path.lexists(path) else path)


def usual_folder() -> Path:
    """The default folder: the current one if it has campaigns, else the user's data folder."""
    from platformdirs import user_data_path

    return (
        Path.cwd() if campaigns_in(Path()) else made(user_data_path("rollkeeper", appauthor=False))
    )


def made(folder: Path) -> Path:
    check_name(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            f"The folder {folder} cannot be made ({error.strerror}): name another."
        ) from error
    return folder


def file_stem(title: str) -> str:
    """A title as a file name that is valid on every system and cannot escape its folder."""
    stem = "-".join(re.findall(r"[^\W_]+", fold(title)))[:40].strip("-")
    return stem if stem and not _DEVICES.fullmatch(stem) else "campaign"


def free_path(folder: Path, title: str) -> Path:
    return unused(str(folder / file_stem(title)), SUFFIX)

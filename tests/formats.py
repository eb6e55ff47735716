"""The saved formats' fields, a line for each class. As a program, it pins a released format."""

import dataclasses
import io
import shutil
import tempfile
import typing
from contextlib import closing
from pathlib import Path

from PIL import Image

from playing import Playing
from rollkeeper import Campaign
from rollkeeper.model.entry import FORMAT, Entry
from rollkeeper.model.installed_games import installed
from rollkeeper.storage import backup
from terminal import ROOT

FOLDER = ROOT / "tests/release"
PINNED = FOLDER / "formats.txt"
RELEASED = 3
"""The latest format that a release has written."""
GAMES = ("solar", "hits")
PLAYED = {"solar": "Oru", "hits": "Torvald"}


def evening(game, path):
    """Play the game's script into a new campaign. Gives each verb with its answer."""
    play = Playing(path, game)
    with closing(play.store):
        lines = (FOLDER / f"{game}.txt").read_text("utf-8").splitlines()
        Image.linear_gradient("L").resize((24, 16)).save(photo := io.BytesIO(), "PNG")
        return [
            (line.split()[0], play.campaign.play(line, picture=photo.getvalue())) for line in lines
        ]


def _keys(kind):
    """A named tuple is saved as a list, so its order counts."""
    if dataclasses.is_dataclass(kind):
        return sorted(field.name for field in dataclasses.fields(kind))
    return getattr(kind, "_fields", ())


def _add_parts(hint, named):
    """Every class that is saved inside another."""
    if _keys(hint) and hint not in named.values():
        named[hint.__name__.lower()] = hint
        _add_fields(hint, named)
    for inner in typing.get_args(hint):
        _add_parts(inner, named)


def _add_fields(kind, named):
    hints = typing.get_type_hints(kind)
    for key in _keys(kind):
        _add_parts(hints[key], named)


def saved():
    """The present format's lines."""
    named = {f"{game.id} {name}": kind for game in installed() for name, kind in game.kinds.items()}
    named["entry"] = Entry
    for kind in list(named.values()):
        _add_fields(kind, named)
    return {f"format-{FORMAT} {name}: {' '.join(_keys(kind))}" for name, kind in named.items()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


def _write_fixtures(folder):
    with tempfile.TemporaryDirectory() as draft:
        for game in GAMES:
            evening(game, path := Path(draft, f"{game}.rollkeeper"))
            with Campaign.open(path) as campaign:
                campaign.join("Ann", PLAYED[game])
                store = campaign.store
                path.with_suffix(".json").write_bytes("".join(backup.export_chunks(store)).encode())
        shutil.copytree(draft, folder)


if __name__ == "__main__":
    lines = pinned() | (saved() if FORMAT == RELEASED else set())
    PINNED.write_bytes("".join(f"{line}\n" for line in sorted(lines)).encode())
    if not (fixtures := FOLDER / f"format-{RELEASED}").exists():
        _write_fixtures(fixtures)

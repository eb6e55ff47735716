"""The installed games, found through the rollkeeper.games entry point and loaded when wanted."""

import json
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from rollkeeper.errors import StorageError, UnknownError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold, listed
from rollkeeper.text import one_line

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "rollkeeper.games"
INDEX = Path(__file__).parents[1] / "games" / "index.json"
NO_GAME = GameInfo(id="", title="Rollkeeper", actions=(), adds={})
"""Stands in where there is no campaign."""


@cache
def index() -> dict[str, dict[str, str]]:
    """Where each game that ships here is, under "", and where each of its verbs is.

    Finding those out takes a third of a command's time, so `make docs` does it beforehand.
    """
    found: dict[str, dict[str, str]] = json.loads(INDEX.read_bytes())
    return found


@cache
def entry_points() -> "dict[str, EntryPoint]":
    # Imported late, since a plain roll loads no game.
    from importlib import metadata

    return {each.name: each for each in metadata.entry_points(group=GROUP)}


def warn_of(game_id: str, fault: Exception) -> None:
    import logging

    cause = one_line(f"{type(fault).__name__}: {fault}")
    logging.getLogger(__name__).warning("The game %s cannot be loaded (%s).", game_id, cause)


@cache
def _load(game_id: str) -> GameInfo | None:
    try:
        shipped = index().get(game_id)
        game = resolve_name(shipped[""]) if shipped else entry_points()[game_id].load()
        if not (isinstance(game, GameInfo) and game.id == game_id and game.kinds):
            raise TypeError(f"its entry point is no Game with the id {game_id}")
    except Exception as fault:
        # A stranger's code can fail in any way, and must stop no other game.
        warn_of(game_id, fault)
        return None
    return game


def missing(game_id: str) -> StorageError:
    return StorageError(
        f'That campaign plays the game "{one_line(game_id)[:40]}", which is missing or broken '
        "here: install its package again. The campaign was left untouched."
    )


def find_game(game_id: str) -> GameInfo:
    if game_id and (game_id in index() or game_id in entry_points()) and (game := _load(game_id)):
        return game
    raise missing(game_id)


def installed() -> list[GameInfo]:
    return sorted(
        filter(None, map(_load, entry_points())), key=lambda game: (game.labels.order, game.id)
    )


def game_named(typed: str) -> GameInfo:
    """By its id or its short title."""
    for game in installed():
        if fold(typed) in (fold(game.id), fold(game.name)):
            return game
    known = listed([game.id for game in installed()], "or")
    raise UnknownError(f'There is no game called "{one_line(typed)[:40]}": choose {known}.')

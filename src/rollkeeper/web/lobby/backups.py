"""A campaign's dated backups as the first page tells of them, and going back to one."""

from collections.abc import Callable, Container
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from rollkeeper.errors import RollkeeperError, UnknownError
from rollkeeper.model.codec import Json, encode
from rollkeeper.play.log.search import read_log
from rollkeeper.seats import seating
from rollkeeper.seats.seating import Seating
from rollkeeper.seats.visibility import ONLOOKER
from rollkeeper.storage.dated_backups import Backup, backups_of, restoring
from rollkeeper.storage.store import SEATING, Store, write_setting


def described(backup: Backup) -> Json:
    """`actions` is None if it cannot be read."""
    told: Json = {"name": backup.path.name, "time": backup.time.astimezone(), "table": backup.table}
    with suppress(RollkeeperError), closing(Store(backup.path)) as store:
        state = store.state()
        # Players may be looking at the first page, so it quotes no secret.
        log = read_log(store, ONLOOKER, max(1, state.number - 50), state.number, newest_first=True)
        last = next((view.lines[0] for view in log if view.lines), "")
        return told | {"title": state.play.title, "actions": state.number, "last": last}
    return told | {"actions": None}


def _seats_in(backup: Backup) -> Seating:
    with closing(Store(backup.path)) as store:
        return seating.read(store)


def _carried_back(now: Seating, then: Seating) -> Seating:
    """Today's links, with whom each played then: a later character's id will be used again."""
    plays = {player.id: player.plays for player in then.players}
    players = (
        replace(each, plays=plays.get(each.id, ()), wants=None, leaves=None, declined=None)
        for each in now.players
    )
    played = {*then.played, *(who for each in plays.values() for who in each)}
    return replace(now, players=tuple(players), played=tuple(sorted(played)))


def go_back(
    path: Path, name: str, stop_serving: Callable[[str], Seating | None], others: Container[str]
) -> None:
    """`stop_serving` gives the seats of the table with that id, if they are known.

    `others` holds the ids of other files' tables. A backup of one of those gets new links.
    """
    backups = backups_of(path)
    if (wanted := next((each for each in backups if each.path.name == name), None)) is None:
        raise UnknownError("That backup is not there any more: choose another.")
    latest = then = _seats_in(wanted)
    for later in reversed(backups[: backups.index(wanted)]):
        with suppress(RollkeeperError):
            latest = _seats_in(later) if later.table == wanted.table else latest
    with restoring(path, wanted) as db:
        seats = _carried_back(stop_serving(then.table) or latest, then)
        write_setting(
            db, SEATING, encode(replace(seats, file="") if seats.table in others else seats)
        )

"""Reading a command, for the terminal and for every other place that takes a line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for, find_action
from rollkeeper.engine.actions.fields import POOL
from rollkeeper.engine.actions.groups import rejoined_groups
from rollkeeper.engine.actions.permission import check_game
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import UnknownError, UnreadableError
from rollkeeper.model import prepared
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.model.names import rejoined
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import State
from rollkeeper.referee.arguments import read_arguments
from rollkeeper.seats.visibility import GAME_MASTER, Seat, combatants


def read_words(
    words: Sequence[str],
    also: Iterable[str] = (),
    *,
    state: State | None = None,
    seat: Seat = GAME_MASTER,
) -> Action:
    """Parse a command. `also` lists a front end's own commands, for suggestions after a typo.

    With the campaign's `state`, names that the seat knows need no quotes.
    """
    if not words:
        raise UnreadableError("The command is empty: try roll 1d20.")
    verb, *rest = words
    game = state.game if state else NO_GAME
    if POOL.match(verb) and not find_action(verb.casefold(), game):
        raise UnknownError(f"Dice need a command before them: try roll {verb[:40]}.")
    kind = action_for(verb, game, also)
    if state is None:
        return read_arguments(kind, rest)
    # Refuse another game's command first, so that nobody fixes its options in vain.
    check_game(kind, game)
    names = [who.name for who in combatants(state, seat)]
    if "--in" in rest and seat.gm:
        names += [each.name for each in state.all(PreparedEncounter)]
        names += [who.name for _, who in prepared.models(state).values()]
    takes_group = any(field.group for field in kind.fields.values())
    joined = rejoined(rejoined_groups(rest, names) if takes_group else rest, names)
    try:
        return read_arguments(kind, joined)
    except UnreadableError:
        with suppress(UnreadableError):
            return read_arguments(kind, rest)
        raise


def read_line(line: str, *, state: State | None = None, seat: Seat = GAME_MASTER) -> Action:
    return read_words(split(line), state=state, seat=seat)

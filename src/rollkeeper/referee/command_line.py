"""Reading a command, for the terminal and for every other place that takes a line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollkeeper.engine.actions.action import Action, Rolling
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.groups import rejoined_groups
from rollkeeper.engine.actions.permission import check_game
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import UnreadableError
from rollkeeper.model import prepared
from rollkeeper.model.codec import Json
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.model.names import rejoined, split_number
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import State
from rollkeeper.referee.arguments import read_arguments
from rollkeeper.referee.chat import DoubtfulError, as_command, check_names, is_unmarked, spoken
from rollkeeper.seats.visibility import GAME_MASTER, Seat, clocks, combatants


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
    verb, *rest = as_command(words, (who.name for who in combatants(state, seat)) if state else ())
    game = state.game if state else NO_GAME
    kind = action_for(verb, game, also)
    if state is None:
        return read_arguments(kind, rest)
    # Refuse another game's command first, so that nobody fixes its options in vain.
    check_game(kind, game)
    names = [who.name for who in combatants(state, seat)]
    if any(field.names == "clock" for field in kind.fields.values()):
        names += [clock.name for clock in clocks(state, seat)]
    if "--in" in rest and seat.gm:
        names += [each.name for each in state.all(PreparedEncounter)]
        names += [who.name for _, who in prepared.models(state).values()]
    takes_group = any(field.group for field in kind.fields.values())
    grouped = rejoined_groups(rest, names) if takes_group else rest
    joined, as_copy = rejoined(grouped, names), rejoined(grouped, names, copies=True)
    copy = None
    if as_copy != joined:
        with suppress(UnreadableError):
            copy = read_arguments(kind, as_copy)
    try:
        action = read_arguments(kind, joined)
    except UnreadableError:
        with suppress(UnreadableError):
            return copy or read_arguments(kind, rest)
        raise
    if copy and copy.given != action.given:
        both = next(word for word in as_copy if word not in joined)
        name, number = split_number(both)
        raise UnreadableError(
            f'That could mean {both}, or {name} and {number}: write "{both}" or "{name}" {number}.'
        )
    return action


def read_line(line: str, *, state: State | None = None, seat: Seat = GAME_MASTER) -> Action:
    return read_words(split(line), state=state, seat=seat)


def read_chat(line: str, state: State, seat: Seat, voice: Json, *, sure: bool = False) -> Action:
    """Read a line that may be speech, for which `voice` holds the `as` and `to` of `say`."""
    if (words := line if sure else spoken(line, state, seat)) is not None:
        if not sure:
            check_names(words, voice.get("as", ""), state, seat)
        return action_for("say", state.game)({**voice, "text": words})
    action = read_line(line, state=state, seat=seat)
    if action.verb == "say":
        return type(action)(voice | action.given)
    if voice.get("to") and action.verb == "roll" and action.saves:
        # Whoever is whispering does not expect the whole table to see their dice.
        if others := action.given.keys() - {"expression", "faces"}:
            raise UnreadableError(f"A whispered roll takes no --{min(others)}: leave it out.")
        dice = {"text": f"[[{action['expression']}]]", "faces": action["faces"]}
        return action_for("say", state.game)(voice | dice)
    in_the_open = action.verb == "note" or (isinstance(action, Rolling) and not seat.gm)
    if voice.get("to") and action.saves and in_the_open and is_unmarked(line):
        raise DoubtfulError("A command is not whispered: put / before it to run it in the open.")
    return action

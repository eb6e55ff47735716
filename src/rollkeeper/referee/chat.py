"""Reading what people type in a chat: dice, emotes, and speech that is surely no command."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import actions, find_action
from rollkeeper.engine.actions.fields import is_bare
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import RollkeeperError, UnknownError, UnreadableError
from rollkeeper.model.names import fold, matches
from rollkeeper.model.records import State
from rollkeeper.play.talk import EMOTE
from rollkeeper.referee.arguments import read_arguments
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat

_DICE = re.compile(r"[-+({]*(?:[0-9]+[-+*/])*[0-9]*d(?:[0-9%{]|f\b)", re.IGNORECASE)
_ROOM_ROLL = re.compile(
    r"//roll((?:\s*-\s*(?:dice|sides)\s*[0-9]{1,9})*)(?:\s+([^-\s].*|--.*))?",
    re.IGNORECASE | re.DOTALL,
)
_ROOM_TERM = re.compile(r"(dice|sides)\s*([0-9]+)")
_WHISPERS = ("w", "whisper", "msg", "tell")
_OPTION = re.compile(r"(?:^|\s)(?:(?:--|[–—])[A-Za-z]|-(?:to|as|secret|blind)\b)")
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*$")
_QUOTED = re.compile(r"[\"“„«]([^\"“”]*)[\"”“»]")
_MOST_SLIPS = 2


class DoubtfulError(UnknownError):
    """A line that may be speech or a command. Whoever typed it has to say which."""


def _room_roll(words: Sequence[str]) -> list[str]:
    """The chat rooms' own roller, which throws 2d6 unless it is told otherwise."""
    if not (found := _ROOM_ROLL.fullmatch(" ".join(words))):
        raise UnreadableError("That roll cannot be read: write it as //roll-dice2-sides60.")
    terms = {"dice": "2", "sides": "6"} | dict(_ROOM_TERM.findall(found[1].lower()))
    used = len(found.string[: found.end(1)].split())
    return ["roll", f"{terms['dice']}d{terms['sides']}", *words[used:]]


def as_command(words: Sequence[str]) -> list[str]:
    """The command for words that may be in a chat's own forms."""
    first, *rest = words
    if first.casefold().startswith("//roll"):
        return _room_roll(words)
    if first.startswith(("::", "[[")) or (first.startswith("/") and EMOTE.match(first)):
        return ["say", *words]
    if _DICE.match(first):
        return ["roll", *words]
    verb = first.removeprefix("/") or first
    if first != verb and verb.casefold() in _WHISPERS:
        if not rest[1:]:
            raise UnreadableError("Say who is to hear what, as in /w Kaylia Look out!")
        return ["say", "--to", *rest]
    return ["roll" if first.casefold() == "/r" else verb, *rest]


def _slips(wanted: str, typed: str) -> list[int]:
    """For each length of `typed`'s beginning, how many slips of one key make it out of `wanted`."""
    rows = [list(range(len(typed) + 1))]
    for i, key in enumerate(wanted):
        row = [i + 1]
        for j, hit in enumerate(typed):
            row.append(min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (key != hit)))
            # Two keys that changed places, perhaps with another slip between them.
            a, b = wanted.rfind(hit, 0, i), typed.rfind(key, 0, j)
            if min(a, b) >= 0:
                row[-1] = min(row[-1], rows[a][b] + i - a + j - b - 1)
        rows.append(row)
    return rows[-1]


def _takes(kind: type[Action], rest: str) -> bool:
    with suppress(RollkeeperError):
        return bool(read_arguments(kind, split(rest)))
    return False


def _is_near(verb: str, typed: str) -> bool:
    """A quick test, which spares most verbs the counting of slips."""
    return len(set(verb) - set(typed)) <= _MOST_SLIPS


def _looks_like(verb: str, word: str) -> bool:
    if sorted(verb) == sorted(word) or (verb[3:] and word.startswith(verb)):
        return True
    return _is_near(verb, word) and _slips(verb, word)[-1] <= (_MOST_SLIPS if verb[6:] else 1)


def _readings(verb: str, line: str) -> Iterator[tuple[int, str]]:
    """Each way to read the line as that verb and more: the slips that it takes, and the rest."""
    first, space, rest = line.partition(" ")
    # The space may have changed places with the key after it.
    for spent, text in ((0, line), (1, f"{first[:-1]}{space}{first[-1]}{rest}")):
        if _is_near(verb, start := f"{text} "[: len(verb) + 1 + _MOST_SLIPS]):
            yield from ((spent + n, text[cut:]) for cut, n in enumerate(_slips(f"{verb} ", start)))


def _is_mistyped(kind: type[Action], line: str, *, is_sentence: bool) -> bool:
    """Most short words are two keys from some verb, so the rest has to suit that verb too."""
    for slips, rest in (each for each in _readings(kind.verb, line) if each[0] <= _MOST_SLIPS):
        if slips < _MOST_SLIPS and (not is_sentence or _takes(kind, rest[:-1])):
            return True
        # A name or a text begins with a capital. Only some verbs take a keyword in lower case.
        keywords = (each.partition(" ")[2][:1].islower() for each in kind.examples)
        runs_on = rest.lstrip()[:1].islower() and (is_sentence or not any(keywords))
        if (slips < _MOST_SLIPS or not runs_on) and _takes(kind, rest):
            return True
    return False


def _doubt(line: str, state: State, seat: Seat) -> str:
    """Why an unmarked line might be a command, if it might."""
    first, *rest = line.split()
    word, kinds = first.casefold().rstrip(".,:;!?…")[:40], actions(state.game)
    is_sentence = bool(not line[0].islower() and _SENTENCE_END.search(line))
    known = visibility.combatants(state, seat)
    if find_action(first.casefold(), state.game):
        return f"“{first}” is also a command: put / before it to run it"
    alike = [verb for verb in kinds if (seat.gm or not is_sentence) and _looks_like(verb, word)]
    if alike := alike or [
        v for v in kinds if _is_mistyped(kinds[v], line, is_sentence=is_sentence)
    ]:
        meant = get_close_matches(word, alike, 1, 0)[0]
        return f"“{first[:40]}” is no command: did you mean {meant}?"
    if named := [who.name for who in known if who.hidden and fold(who.name) in fold(line)]:
        return f"That names {named[0]}, who is hidden"
    # Such as "stab Goblin". A player's chat is often in lower case, so only its shape counts.
    aimed = any(is_bare(w) or (w[2:] and matches(w, known, lambda c: c.name)) for w in rest[:1])
    return f"“{first[:40]}” is no command" if not is_sentence and (seat.gm or aimed) else ""


def spoken(line: str, state: State, seat: Seat) -> str | None:
    """The words to say, or None for a command. Refuses a line that could be either."""
    if not (line := line.strip()) or _OPTION.search(line):
        return None
    if quoted := _QUOTED.fullmatch(line):
        return quoted[1]
    if EMOTE.fullmatch(line) or line.startswith(("::", "[[")):
        return line
    first = line.split()[0]
    is_verb = find_action(first.casefold(), state.game)
    is_sentence = line[0].isupper() and _SENTENCE_END.search(line)
    if line[0] in "/!\\" or _DICE.match(first) or (is_verb and not is_sentence):
        return None
    if doubt := _doubt(line, state, seat):
        raise DoubtfulError(f"{doubt}{'' if doubt[-1] == '?' else '.'} Nothing was said.")
    return line

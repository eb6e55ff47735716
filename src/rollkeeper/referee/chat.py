"""Reading what people type in a chat: dice, emotes, and speech that is surely no command."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rollkeeper.engine.actions.catalog import find_action, verbs_of
from rollkeeper.engine.actions.fields import is_bare
from rollkeeper.errors import UnknownError, UnreadableError
from rollkeeper.model.names import fold, matches
from rollkeeper.model.records import State
from rollkeeper.play.talk import EMOTE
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
_QUOTED = re.compile(r"[\"“„«](.*?)[\"”“»]?", re.DOTALL)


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


def _is_like_a_verb(word: str, verbs: Sequence[str]) -> bool:
    jumbled = (v for v in verbs if sorted(v) == sorted(word) or (v[3:] and word.startswith(v)))
    return bool(any(jumbled) or get_close_matches(word, verbs, 1, 0.75))


def _doubt(line: str, state: State, seat: Seat) -> str:
    """Why an unmarked line might be a command, if it might."""
    first, *rest = line.split()
    word, verbs = first.casefold().rstrip(".,:;!?…")[:40], verbs_of(state.game)
    is_sentence = not line[0].islower() and _SENTENCE_END.search(line)
    known = visibility.combatants(state, seat)
    if find_action(first.casefold(), state.game):
        return f"“{first}” is also a command: put / before it to run it"
    if (seat.gm or not is_sentence) and _is_like_a_verb(word, verbs):
        return (
            f"“{first[:40]}” is no command: did you mean {get_close_matches(word, verbs, 1, 0)[0]}?"
        )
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
        return line if '"' in quoted[1] or "”" in quoted[1] else quoted[1]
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

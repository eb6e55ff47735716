"""Reading what people type in a chat: dice, emotes, and speech that is surely no command."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from string import punctuation

from rollkeeper import patterns
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import actions, find_action
from rollkeeper.engine.actions.fields import is_bare
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import RollkeeperError, UnknownError, UnreadableError
from rollkeeper.model.names import fold, matches, mentions
from rollkeeper.model.records import State
from rollkeeper.play.talk import EMOTE, ROOM_ROLL, room_dice
from rollkeeper.referee.arguments import read_arguments
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat

_DICE = patterns.late(r"[-+({]*(?:[0-9]+[-+*/])*[0-9]*d(?:[0-9%{]|f\b)", re.IGNORECASE)
_WHISPERS = ("w", "whisper", "msg", "tell")
_OPTION = patterns.late(r"(?:^|\s)(?:(?:--|[–—])[A-Za-z]|-(?:to|as|secret|blind)\b)")
_SENTENCE_END = patterns.late(r"[.!?…。！？][\"'”’)]*$")
_QUOTED = patterns.late(r"[\"“„«]([^\"“”]*)[\"”“»]")
_MOST_SLIPS, _MOST_LISTED = 2, 40
# Each is a key or two from some short verb, and nobody who types only that means the verb.
_REPLIES = patterns.late(
    r"(?:ok(?:ay)?|yes|yeah|yep|no|nope|sure|hi|hello|hey|bye|gg|lol|wow|oh|hmm+|oops|done|ready)[.!?]*",
    re.IGNORECASE,
)


class DoubtfulError(UnknownError):
    """A line that may be speech or a command. Whoever typed it has to say which."""


def _room_roll(words: Sequence[str]) -> list[str]:
    if not (found := ROOM_ROLL.match(" ".join(words))):
        raise UnreadableError("That roll cannot be read: write it as //roll-dice2-sides60.")
    return ["roll", room_dice(found), *words[len(found[0].split()) :]]


def _is_only_speech(word: str, names: set[str]) -> bool:
    """With the name forgotten, "/w I think…" must not reach Ilse, nor "/w All is lost" everyone."""
    begins = matches(word, names, str) and not any(mentions(name, word) for name in names)
    return word not in names and (bool(begins) or word in ("a", "the", "all", "everyone"))


def _whisper(words: Sequence[str], names: Iterable[str]) -> list[str]:
    """In "Mira, Korr is lying" only Mira listens. A list has no spaces, or ends with a colon."""
    known, size = {"gm", *map(fold, names)}, 1
    for end in range(2, min(len(words), _MOST_LISTED)):
        text = " ".join(words[:end])
        parts = text.rstrip(",:").split(",")
        if known.issuperset(map(fold, parts)) and (text.endswith(":") or ", " not in text):
            size = end
    if not words[size:]:
        raise UnreadableError("Say who is to hear what, as in /w Kaylia Look out!")
    to = " ".join(words[:size]).rstrip(",:")
    if slip := next((part for part in to.split(",") if _is_only_speech(fold(part), known)), None):
        raise UnreadableError(f"“{slip[:40]}” names no listener: give a name after /w, in full.")
    return ["say", f"--to={to}", *words[size:]]


def as_command(words: Sequence[str], names: Iterable[str] = ()) -> list[str]:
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
        return _whisper(rest, names)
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
    if _REPLIES.fullmatch(line):
        return ""
    aimed = any(
        is_bare(w) or (w[2:] and matches(w.rstrip(",:"), known, lambda c: c.name)) for w in rest[:1]
    )
    bare, to_gm = word.strip(punctuation), fold("".join(rest[:1]).rstrip(",:")) == "gm"
    if bare == "w" or (bare in _WHISPERS and (aimed or to_gm)) or _looks_like("whisper", bare):
        return "A whisper begins with /w"
    alike = [verb for verb in kinds if (seat.gm or not is_sentence) and _looks_like(verb, word)]
    if alike := alike or [
        v for v in kinds if _is_mistyped(kinds[v], line, is_sentence=is_sentence)
    ]:
        from difflib import get_close_matches

        meant = get_close_matches(word, alike, 1, 0)[0]
        return f"“{first[:40]}” is no command: did you mean {meant}?"
    # Such as "stab Goblin". A player's chat is often in lower case, so only its shape counts.
    return (
        f"“{first[:40]}” is no command" if not is_sentence and (seat.gm or aimed or to_gm) else ""
    )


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
    # "Note to self …" would be published as a note.
    takes_words = is_verb and any(
        f.rest and f.kind == "text" for f in [*is_verb.fields.values()][:1]
    )
    is_prose = is_sentence or (takes_words and line[0].isupper())
    if line[0] in "/!\\" or _DICE.match(first) or (is_verb and not is_prose):
        return None
    if doubt := _doubt(line, state, seat):
        raise DoubtfulError(f"{doubt}{'' if doubt[-1] == '?' else '.'} Nothing was said.")
    return line


def is_unmarked(line: str) -> bool:
    """Whether a line that fails as a command might have been meant as speech."""
    return line.lstrip()[:1].isalpha() and not _OPTION.search(line)


def check_names(words: str, speaker: str, state: State, seat: Seat) -> None:
    """Speaking as someone hidden is safe, since players are not told who it is."""
    for who in (each for each in visibility.combatants(state, seat) if each.hidden):
        said = words if fold(speaker) == fold(who.name) else f"{speaker} {words}"
        if mentions(said, who.name):
            raise DoubtfulError(f"That names {who.name}, who is hidden. Nothing was said.")

"""Finding things by the names that people type."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TypeVar

from rollkeeper.errors import UnknownError
from rollkeeper.text import Quoted

T = TypeVar("T")
# Letters that Unicode does not take apart, and marks that keyboards disagree on.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "-": " ", "_": " ", "ё": "е", "\u0301": ""}
)
# Accents on Latin and Greek letters, and the vowel points that Hebrew and Arabic mostly go
# without. In other scripts a mark makes another letter: バ is not ハ, nor й и.
_ACCENTS = re.compile(
    "(?<=[A-Za-z\u00c0-\u02af\u0370-\u03ff])[\u0300-\u036f]+"
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]"
)


def fold(name: str) -> str:
    """A name without its case, accents and spacing."""
    return _remembered_fold(name) if len(name) <= _LONGEST_REMEMBERED else _fold(name)


def _fold(name: str) -> str:
    if not name.isascii():
        name = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    return " ".join(name.casefold().translate(_PLAIN).split()) or name.strip()


# Cached, as finding one combatant folds every name. Long texts from the log bypass the cache.
_remembered_fold, _LONGEST_REMEMBERED = lru_cache(maxsize=4096)(_fold), 100


def unnumbered(name: str) -> str:
    """A folded name without the number that tells copies apart."""
    stem, _, number = (folded := fold(name)).rpartition(" ")
    return stem if stem and number.isdecimal() else folded


def split_number(name: str) -> tuple[str, int]:
    """The stem as it is spelt, and a copy's number or else 0. In T-800 the number is no copy's."""
    stem, _, number = name.rpartition(" ")
    return (stem.rstrip(), int(number)) if stem.strip() and number.isdecimal() else (name, 0)


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def matches(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The best matches: by the whole name, else its beginning, else the start of a later word."""
    wanted = fold(typed)
    if not wanted:
        return []
    folded = [(thing, fold(name_of(thing))) for thing in things]
    return (
        [thing for thing, name in folded if name == wanted]
        or [thing for thing, name in folded if name.replace(" ", "") == wanted]
        # The first of some copies may have no number.
        or [thing for thing, name in folded if f"{name} 1" == wanted]
        or [thing for thing, name in folded if name.startswith(wanted)]
        or [thing for thing, name in folded if f" {wanted}" in name]
    )


def mentions(words: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(words)))


def _joins(word: str) -> bool:
    """An option, a negative number or a quoted word is no part of a longer name."""
    return not (word.startswith("-") or isinstance(word, Quoted))


def _stems(known: Iterable[str]) -> set[str]:
    """What comes before a copy's number, and each ending of that: void tick, and tick."""
    stems = (stem.split() for stem, number in map(split_number, known) if number)
    return {" ".join(stem[start:]) for stem in stems for start in range(len(stem))}


def rejoined(words: Sequence[str], names: Iterable[str], *, copies: bool = False) -> list[str]:
    """Join each run of words that spells a whole name, as if it had been quoted.

    A copy's number with more words after it is always part of the name, even if that copy has
    gone. With Goblin and Goblin 2, a last "Goblin 2" is joined only if `copies` is set.
    """
    known = {fold(name) for name in names}
    stems, longest = _stems(known), max((name.count(" ") + 1 for name in known), default=1)

    def is_name(run: Sequence[str], more: str) -> bool:
        whole, numbered = fold(" ".join(run)), run[-1].isdecimal()
        followed = bool(more) and not more.startswith("--")
        if numbered and followed and more[0] not in "+-*/" and fold(" ".join(run[:-1])) in stems:
            return True
        # An exact name stands alone, unless a copy's number follows it.
        alone = fold(run[0]) in known and not (run[1].isdecimal() and (followed or copies))
        return whole in known and not alone

    joined, start = list[str](), 0
    while start < len(words):
        run = list(takewhile(_joins, words[start : start + longest]))
        sizes, after = range(len(run), 1, -1), [*words[start : start + longest + 1], ""]
        size = next((n for n in sizes if is_name(run[:n], after[n])), 1)
        joined.append(" ".join(run[:size]) if size > 1 else words[start])
        start += size
    return joined


def suggestion(typed: str, names: Sequence[str], otherwise: str) -> str:
    """The advice that ends an unknown-name error, such as "did you mean Ann?"."""
    import difflib

    spellings = {word: name for name in names for word in fold(name).split() if len(word) > 2}
    spellings |= {fold(name): name for name in names}
    if near := difflib.get_close_matches(fold(typed)[:80], spellings, 1):
        return f"did you mean {spellings[near[0]]}?"
    return otherwise + "." if otherwise else f"choose {listed(names, 'or')}."


def pick(
    typed: str, things: Sequence[T], name_of: Callable[[T], str], what: str, empty: str = ""
) -> T:
    """The one thing meant. `empty` says what to do when there is none to choose from."""
    found = matches(typed, things, name_of)
    if len(found) == 1:
        return found[0]
    if found:
        names = listed([name_of(thing) for thing in found], "or")
        raise UnknownError(f'"{typed}" could be {names}: type more of it.', culprit=typed)
    advice = suggestion(typed, [name_of(thing) for thing in things], "" if things else empty)
    raise UnknownError(f'There is no {what} called "{typed[:80]}": ' + advice, culprit=typed)

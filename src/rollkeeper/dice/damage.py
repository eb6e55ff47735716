"""Damage as bestiaries write it: a range for its dice, and several attacks in one cell."""

import re
from functools import lru_cache

from rollkeeper import patterns
from rollkeeper.dice.source_text import DICE, notation_of

RANGE = patterns.late(
    r"(?<![\w.])([0-9]{1,6})\s*(?:-|to)\s*([0-9]{1,6})(?![0-9]|\.[0-9]|\s*d[0-9%])"
)
_USUAL_SIDES = (100, 20, 12, 10, 8, 6, 4)
_SCALED = patterns.late(r"\s*(?:[*/%]|x\s*[0-9(])")
_BRACKETS = patterns.late(r"[({][^(){}]*[)}]")
_BETWEEN = patterns.late(r"((?<!/)/(?!/)|,(?![0-9]{3}\b)|[;&|]|\bor\b|\bthen\b)")
_NUMBER = patterns.late(r"[0-9]+(?:\s+[a-z][a-z ]*)?")
_DIVISOR = patterns.late(r"[0-9.]++(?!\s*d[0-9%])")


def dice_for(low: int, high: int) -> str:
    """The usual dice for a range: common ones with no bonus, or else as few as will do."""
    size, sides = 1, high - low + 1
    if low > 1:
        even = high // low if high % low == 0 else 0
        fits = [
            ((high - low) // (each - 1), each)
            for each in _USUAL_SIDES
            if (high - low) % (each - 1) == 0 and high - low <= low * (each - 1)
        ]
        if even in _USUAL_SIDES or (even > 2 and not fits):
            size, sides = low, even
        elif fits:
            size, sides = fits[0]
    return f"{size}d{sides}" + (f"{low - size:+}" if low != size else "")


def _rises(found: re.Match[str] | None) -> bool:
    return found is not None and int(found[1]) < int(found[2])


@lru_cache(maxsize=256)
def with_ranges_as_dice(text: str) -> str:
    """Respell the range that a text starts with, and any added to it. 1d6+2-4 is only a sum."""
    code = notation_of(text)
    if not _rises(RANGE.match(code.lstrip())):
        return text
    for found in reversed([*RANGE.finditer(code)]):
        if _rises(found) and code[: found.start()].rstrip()[-1:] in ("", "+"):
            dice = dice_for(int(found[1]), int(found[2]))
            dice = f"({dice})" if _SCALED.match(code, found.end()) else dice
            text = text[: found.start()] + dice + text[found.end() :]
    return text


def _is_attack(piece: str, after: str) -> bool:
    if _rises(RANGE.match(piece)):
        return True
    if after == "/" and _DIVISOR.match(piece):
        # Nobody divides by 1.
        return piece == "1"
    return bool(DICE.search(piece) or _rises(RANGE.search(piece)) or piece.isdecimal())


@lru_cache(maxsize=256)
def attacks_in(text: str) -> int:
    """How many attacks a text lists: three in 1d4/1d4/1d8, and one in 1d6/2."""
    code, found = notation_of(text), 1
    while found:
        code, found = _BRACKETS.subn("_", code)
    parts = [part.strip() for part in _BETWEEN.split(code)]
    later = parts[2::2]
    numbers = len(later) > 1 and all(map(_NUMBER.fullmatch, later))
    if numbers or any(map(_is_attack, later, parts[1::2])):
        return 1 + sum(any(map(str.isdecimal, piece)) for piece in later)
    return 1

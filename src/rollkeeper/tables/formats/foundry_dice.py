"""Dice as Foundry spells them. It passes over a modifier that it does not know, in silence."""

import re
from collections.abc import Callable

from rollkeeper.dice import parse
from rollkeeper.dice.modifiers import with_explosions_spelt
from rollkeeper.tables.marks import is_notation

_TERM = re.compile(r"(d(?:[0-9]+|%|f))((?:[a-z!<>=]+[0-9]*)+)", re.IGNORECASE)
_MODIFIER = re.compile(
    r"(![!p]?|r[ro]?|xo?|[kdp][hl]|c[sf]|df|min?|max?|[a-z]|(?=[<>=]))([<>=]*[0-9]*)"
)
_THEIRS = {
    "!": "x", "e": "x", "r": "rr", "ro": "r", "pl": "dl", "ph": "dh",
    "mi": "min", "ma": "max", "": "cs", "f": "df",
}  # fmt: skip
_ONE_BY_DEFAULT = ("k", "kh", "kl", "d", "dh", "dl", "r", "rr")
# What Foundry lacks: advantage and keeping by face, in our spelling, and the rest in its own.
_NO_SPELLING = re.compile(r"adv|dis|[kdp][<>=]|p[0-9]", re.IGNORECASE)
_UNKNOWN = re.compile(r"!|//|==|(?<![a-z<>])[<>=]|(?<![a-z])(rr?|xo?)[<>=0-9]+\1(?![a-z])")
_ROUNDED = re.compile(r"(?:floor|ceil|round)\([^()]*\)")
_FROM_ZERO = re.compile(r"1d([0-9]+)%\1")
_INLINE = re.compile(r"(?<=\[\[)(/[a-z]+ )?([^\[\]#]{1,200}+)(?=\]\]|#)")


def _term(term: re.Match[str]) -> str:
    modifiers = _MODIFIER.findall(term[2].lower())
    # With nothing to keep or count, compounding gives the same total as exploding.
    names = _THEIRS | ({"!!": "x"} if len(modifiers) == 1 else {})
    spelt, sides = term[1], term[1][1:].lower()
    top = {"%": "100", "f": "1"}.get(sides, sides)
    usual = dict.fromkeys(_ONE_BY_DEFAULT, "1") | {"x": top, "xo": top}
    for at, (ours, target) in enumerate(modifiers, 1):
        name = names.get(ours, ours)
        if ours == "f":
            # With no face, its df would take off every miss.
            target = target or "1"
        elif at < len(modifiers):
            # It reads letters that run together as one word, and then loses their numbers.
            target = target or usual.get(name, "")
        spelt += name + target
    return spelt


def to_foundry(dice: str) -> str | None:
    """None if Foundry has no way to roll them."""
    if whole := _FROM_ZERO.fullmatch(dice):
        return f"1d{whole[1]}-1"
    # Straight after dice, % would be taken for a modifier.
    spelt = re.sub(r"(?<![dD])%", " % ", _TERM.sub(_term, dice))
    if _NO_SPELLING.search(dice) or _UNKNOWN.search(spelt):
        return None
    # It does not round a total, and a fraction would fall between two rows.
    return f"floor({spelt})" if "/" in spelt and not _ROUNDED.fullmatch(spelt) else spelt


def from_foundry(formula: str) -> str:
    """Foundry's r rerolls once, and ours until the face is gone."""
    ours = _TERM.sub(lambda term: term[1] + re.sub(r"(?<!r)r(?![ro])", "ro", term[2]), formula)
    return with_explosions_spelt(ours)


def inline_rolls(text: str, spell: Callable[[str], str | None]) -> str:
    """The text with the dice in each [[ ]] spelt another way."""

    def respelt(roll: re.Match[str]) -> str:
        command, words = roll[1] or "", roll[2]
        if not is_notation(words):
            return roll[0]
        dice = (read := parse(words)).text[: read.end]
        return command + (spell(dice) or dice) + words[read.end :]

    return _INLINE.sub(respelt, text) if "[[" in text else text

"""The parts of a row's text that a draw acts on: dice, links and effects."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rollkeeper.dice import parse
from rollkeeper.errors import RollkeeperError
from rollkeeper.tables.effects import RowEffect, read_effect
from rollkeeper.tables.model import Named


class InlineDice(NamedTuple):
    notation: str
    bare: bool
    """Written without [[ ]], so the sentence may need the dice as well as their total."""
    guessed: bool = False
    """Brackets were added to it."""


class Link(NamedTuple):
    name: str
    alias: str = ""
    times: str = "1"
    column: str = ""

    def target(self, find: Callable[[str], Named | None]) -> Named | None:
        return (find(self.alias) if self.alias else None) or (self.name and find(self.name)) or None

    def __str__(self) -> str:
        name, column = (
            " ".join(re.sub(_LINK_SYNTAX, " ", part).split())
            for part in (self.name[:120], self.column[:60])
        )
        alias = re.sub(r"[^\w-]", "", self.alias[:60])
        words = f"{name} ^{alias}".lstrip() if alias else name
        words += f", column {column}" if column else ""
        return f"{{table {words}}}" if self.times == "1" else f"{{draw {self.times} from {words}}}"


class Mistake(NamedTuple):
    """Written as dice or as an effect, and neither."""

    words: str
    braces: bool


Mark = InlineDice | Link | RowEffect | Mistake

# Patterns are left for `re` to compile on first use, as most commands read no row.
_DICE = r"[1-9][0-9]{0,2}[dD](?:[0-9]{1,4}|%)"
_BRACKETED = r"\[\[(?P<dice>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200}+)\]\](?:\{[^{}]{0,80}\})?"
_BRACED = r"\{(?P<words>[^{}]{1,250}+)\}"
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:[,.'][0-9]{3}| 000){1,2}(?![0-9])|[0-9]{1,6})"
_TIMES = r"(?: ?[*×] ?| [xX] ?|[xX] ?)"
_TERMS = rf"(?:(?: ?[-+−] ?|{_TIMES})(?:{_DICE}|{_NUMBER})){{0,5}}"
# Letters straight after dice are a unit, as in 1d100gp, unless they are a modifier.
_UNIT = r"(?!(?i:[kdp][hl]?|r[ro]?|xo?|[efs]|c[sf]|df|adv|dis|hits)\b)[^\W\d_]++(?!\w)"
# Dice after a number and a bracket, as in "7 (2d6)", have their total already.
_BARE = (
    rf"(?<![\w./])(?<![0-9] \()(?P<bare>(?:\({_DICE}{_TERMS}\)(?={_TIMES}[0-9])|{_DICE}){_TERMS})"
    rf"(?:(?=(?P<unit>{_UNIT}))|(?!\w|!\w|[.,][0-9]))"
)
_THOUSANDS = r"(?<=[0-9])[,.' ](?=[0-9]{3})"
_SCALED_SUM = r"([^*(]+[-+−][0-9]+)(\*[0-9*]+)"
_MARK = f"{_BRACKETED}|{_BRACED}|{_BARE}"
_WRITTEN_MARK = f"{_BRACKETED}|{_BRACED}"
ROLL_COMMAND = r"(?:r|roll|gmr|gmroll|br|broll|blindroll|pr|publicroll|sr|selfroll)\b"
_COMMAND = f"^/{ROLL_COMMAND}"
_LINK = r"(?i)(?:table:?|draw (?P<times>.{1,40}?) from) (?P<name>.+?)(?:, column (?P<column>.+))?"
_LINK_SYNTAX = r"(?i)[{}^]|,(?= column )"
_LOOKS_LIKE_DICE = r"(?i)(?<![a-z])d[0-9%]"


def is_notation(text: str) -> bool:
    try:
        expression = parse(text)
    except RollkeeperError:
        return False
    return not expression.needs_chart and (expression.has_dice or not expression.comment)


@lru_cache(maxsize=1024)
def _bracketed(words: str) -> Mark | None:
    notation = re.sub(_COMMAND, "", words.strip()).strip()
    if is_notation(notation):
        return InlineDice(notation, bare=False)
    return Mistake(words, braces=False) if re.search(_LOOKS_LIKE_DICE, words) else None


@lru_cache(maxsize=1024)
def _braced(words: str) -> Mark | None:
    match = re.fullmatch(_LINK, words.strip())
    if match and is_notation(times := match["times"] or "1"):
        name, _, alias = match["name"].partition("^")
        return Link(name.strip(), alias.strip(), times, match["column"] or "")
    if not any(map(str.isalpha, words)):
        return None
    return read_effect(words) or Mistake(words, braces=True)


@lru_cache(maxsize=1024)
def _bare(words: str) -> Mark | None:
    notation = re.sub("[xX×]", "*", re.sub(_THOUSANDS, "", words)).lower().replace(" ", "")
    # Nobody writes 1d4+1 x 10 for 1d4+10.
    if scaled := re.fullmatch(_SCALED_SUM, notation):
        notation = f"({scaled[1]}){scaled[2]}"
    return InlineDice(notation, bare=True, guessed=bool(scaled)) if is_notation(notation) else None


def marks_in(text: str, *, bare: bool = True) -> Iterator[tuple[re.Match[str], Mark]]:
    if not bare and "{" not in text and "[[" not in text:
        return
    for match in re.finditer(_MARK if bare else _WRITTEN_MARK, text):
        if match["dice"]:
            mark = _bracketed(match["dice"])
        elif match["words"]:
            mark = _braced(match["words"])
        else:
            mark = _bare(match["bare"])
        if mark is not None:
            yield match, mark


def links_in(text: str) -> list[Link]:
    return [mark for _, mark in marks_in(text, bare=False) if isinstance(mark, Link)]


def without(text: str, unwanted: Callable[[Mark], bool]) -> str:
    pieces, at = [], 0
    for match, mark in marks_in(text, bare=False):
        if unwanted(mark):
            pieces.append(text[at : match.start()].rstrip())
            at = match.end()
    return "".join(pieces) + text[at:] if pieces else text


def rewritten(text: str, new_words: Callable[[Mark], str | None]) -> str:
    """The text with each mark replaced by its new words, if it has any."""
    pieces, at = [], 0
    for match, mark in marks_in(text, bare=False):
        if words := new_words(mark):
            pieces += [text[at : match.start()], words]
            at = match.end()
    return "".join(pieces) + text[at:]


def relinked(text: str, new_name: Callable[[Link], str | None]) -> str:
    """The text with each link pointed at its new name, if it has one."""

    def new_words(mark: Mark) -> str | None:
        if isinstance(mark, Link) and (name := new_name(mark)):
            return str(mark._replace(name=name, alias=""))
        return None

    return rewritten(text, new_words)

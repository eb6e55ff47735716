"""What is not notation in a text: labels, the comment, and errors that point into it."""

import string
import unicodedata

from rollkeeper import patterns
from rollkeeper.errors import UnreadableError

# What phones, other keyboards and pasting put in place of plain characters.
_PLAIN = {
    **dict.fromkeys("×✕✖·⋅∗", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **dict.fromkeys("−–—‐‑‒➖", "-"),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\ufeff", " "),
    "➕": "+",
    **{chr(code + 0xFEE0): chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
    **{letter: letter.lower() for letter in string.ascii_uppercase},
}
_LABEL = patterns.late(r"\[[^\[\]]*\]")
_LABELS = patterns.late(r"(?:\s*[\[［][^\[\]［］]*[\]］])*")
_NEXT_TERM = patterns.late(r"[0-9]*d[0-9%]|[0-9.]+(?![^\W_])|\{|\((?![a-z]{3,}[ )])")
_LOST_MODIFIER = patterns.late(r"(?:[kdp][hl]|r[ro])[<>=]*[0-9]")
DICE = patterns.late(r"(?<![a-z])d[0-9%]|[0-9]d(?:f\b|[({])")
"""Finds dice among words."""
# A sign or a times sign before a number. The dash of a range such as 19-20 is neither.
_LOST_NUMBER = patterns.late(r"(?:[+*]|(?<![0-9])-|(?<![a-z])x|(?<=\s)/)[\s(]*\.?[0-9]+")

# Other rollers' modifiers come straight after the dice. Ours stand out anywhere in a comment.
_DOUBTFUL = patterns.late(
    r"^(?![ad]c)(?:[a-z]{1,3}(?: ?[<>=]=? ?)?[0-9]+)+!*(?!\S)|^(?:s[ad]?|ie|even|odd|[kd][hl])$"
    r"|(?<!\S)(?:(?:dis)?adv(?:antage)?|dis|(?:k[hl]|d[hl]|r[ro])[0-9]+)(?![^\s,.])"
)


class NotationError(UnreadableError):
    """A syntax error. `column` counts the characters of `expression` from 1."""

    def __init__(self, expression: str, column: int, problem: str, fix: str) -> None:
        super().__init__(expression, column, problem, fix, culprit=expression)
        self.expression = expression
        self.column = column
        self._sentence = f"{problem} at column {column}: {fix}."

    def __str__(self) -> str:
        return self._sentence

    def pointer(self) -> str:
        """The expression, and a caret under the column."""
        line = _printable(self.expression)
        return f"{line}\n{' ' * sum(map(_cells, line[: self.column - 1]))}^"


def notation_of(text: str) -> str:
    """Lower-case the text, blank its labels and cut it at #. No character changes column."""
    code = text.lower() if text.isascii() else "".join(map(_plain, text))
    if "[" in code:
        code = _LABEL.sub(lambda label: " " * len(label[0]), code)
    return code.partition("#")[0].rstrip()


def _plain(character: str) -> str:
    return str(int(character)) if character.isdecimal() else _PLAIN.get(character, character)


def past_labels(text: str, at: int) -> int:
    labels = _LABELS.match(text, at)
    return labels.end() if labels else at


def one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def comment_after(text: str, code: str, at: int) -> str:
    """The comment that follows notation ending at `at`. Refuses what only looks like one."""
    start = len(code) - len(code[at:].lstrip())
    if start < len(code):
        _check_words(text, code, start, spaced=start > at)
    words = one_line(text[past_labels(text, at) :])
    return words[1:].lstrip() if words.startswith(("#", "＃")) else words


def comment_warnings(words: str) -> list[str]:
    """For the words between the notation and any #."""
    if not (doubt := _DOUBTFUL.search(words.strip())):
        return []
    return [
        f'"{one_line(doubt[0][:40])}" is read as a comment, and changes nothing: '
        "write it as notation, or put # before it."
    ]


def _check_words(text: str, code: str, start: int, *, spaced: bool) -> None:
    first = code[start]
    if first in ")}]":
        raise NotationError(text, start + 1, f"Nothing opens the {first}", "remove it")
    if first == "[":
        raise NotationError(text, start + 1, "A label is left open", "close it with ]")
    if _NEXT_TERM.match(code, start):
        raise NotationError(text, start + 1, "An operator is missing", "put + or * before this")
    # A sign or numeral that cannot be read would otherwise drop out of the sum unnoticed.
    foreign = not first.isascii() and unicodedata.category(first) in ("Sm", "No")
    if not spaced or foreign or first in "!<>=^,":
        fix = "remove it, or put # before it to start a comment"
        raise NotationError(text, start + 1, f"Unexpected {text[start]!r}", fix)
    if _LOST_MODIFIER.match(code, start):
        fix = "put it straight after its dice, as in 4d6kh3+2, or start a comment with #"
        raise NotationError(text, start + 1, "A modifier has no dice", fix)
    if DICE.search(code, start):
        fix = "write a label in brackets, as in 1d8[fire] + 1d6, or start the comment with #"
        raise NotationError(text, start + 1, "Dice would be lost in the comment that starts", fix)
    if lost := _LOST_NUMBER.search(code, start):
        number = one_line(text[lost.start() : lost.end()])[:40]
        fix = "put it before the words, as in 1d20+5 sword, or start the comment with #"
        problem = f"{number} would be lost in the comment that starts"
        raise NotationError(text, start + 1, problem, fix)


def _cells(character: str) -> int:
    """How wide a terminal draws it."""
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)

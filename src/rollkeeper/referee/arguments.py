"""Sorting a command's words into an action's fields. The action reads and checks each value."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Any

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.field_names import as_key
from rollkeeper.engine.actions.fields import Field
from rollkeeper.errors import UnreadableError
from rollkeeper.model.names import suggestion
from rollkeeper.text import as_typed

# Phones and word processors turn two hyphens into a dash.
_OPTION = re.compile(r"(--|[-–—])([A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)


def _option(kind: type[Action], word: str) -> tuple[str, str | None] | None:
    """The key that a word names and any value after its =, or None if the word is a value."""
    if not (match := _OPTION.fullmatch(word)):
        return None
    lead, typed, value = match.groups()
    key = as_key(typed)
    options = [each for each, field in kind.fields.items() if not field.positional]
    if key in options:
        return key, value
    if lead != "--":
        return None
    known = [f"--{each}" for each in options]
    advice = suggestion(key, known, f"see help {kind.verb}")
    raise UnreadableError(f"{kind.verb} has no option --{typed[:40]}: {advice}")


def _may_be_option(word: str, in_sentence: bool) -> bool:
    return not in_sentence or as_typed(word)[:1] == word[:1]


def _value(kind: type[Action], key: str, words: deque[str]) -> str:
    if not words or (words[0].startswith("--") and _OPTION.fullmatch(words[0])):
        raise UnreadableError(f"--{key} needs a value after it: see help {kind.verb}.")
    value = words.popleft()
    # In "--faces 17, 3" the space has made two words of one list.
    while key == "faces" and value.endswith(",") and words and not words[0].startswith("--"):
        value += words.popleft()
    return value


def _joined(field: Field, words: list[str]) -> str:
    """Join a field's words, keeping the quotation marks in free text or a roll's comment."""
    comment = (n for n, word in enumerate(words) if field.kind == "dice" and "#" in word)
    prose = 0 if field.kind == "text" and len(words) > 1 else next(comment, len(words)) + 1
    return " ".join([*words[:prose], *map(as_typed, words[prose:])])


def _place(kind: type[Action], values: list[str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, field in kind.fields.items():
        if field.positional and values:
            taken = len(values) if field.many or field.rest else 1
            while field.group and taken < len(values) and values[taken - 1].endswith(","):
                taken += 1
            given[key] = values[:taken] if field.many else _joined(field, values[:taken])
            if field.names == "reply" and taken > 1:
                # Only the question knows whether these are names or someone's own words.
                given[key] = [as_typed(word) for word in values]
            values = values[taken:]
    if values:
        fix = "put quotes around a name of several words" if given else "leave it out"
        advice = (
            "give a comment a line of its own"
            if values[0].startswith("#")
            else f"{fix}, or see help {kind.verb}"
        )
        raise UnreadableError(f'{kind.verb} has no place for "{values[0][:40]}": {advice}.')
    return given


def read_arguments(kind: type[Action], typed: Sequence[str]) -> Action:
    """The action that the words after its verb ask for."""
    positional = [field for field in kind.fields.values() if field.positional]
    words, values = deque(typed), list[str]()
    options: dict[str, Any] = {}
    while words:
        word = words.popleft()
        # In free text "--" is a dash and does not end the options, so a later --secret counts.
        in_sentence = any(field.rest for field in positional[: len(values)])
        if word == "--" and not in_sentence:
            values += words
            break
        if (option := _option(kind, word) if _may_be_option(word, in_sentence) else None) is None:
            values.append(word)
            continue
        key, value = option
        field = kind.fields[key]
        if value is None:
            value = "on" if field.kind == "flag" else _value(kind, key, words)
        options[key] = [*options.get(key, ()), value] if field.many else value
    return kind(options | _place(kind, values))

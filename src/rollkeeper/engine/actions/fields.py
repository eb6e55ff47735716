"""The kinds of field that an action can have, and how each reads what was typed or sent."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from types import UnionType
from typing import Any, Literal, TypedDict, Unpack

from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.frozen import frozen
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.images import Image
from rollkeeper.model.names import fold, listed, matches
from rollkeeper.model.records import Combatant
from rollkeeper.text import one_line, printable
from rollkeeper.wording import option

Kind = Literal["number", "text", "flag", "choice", "name", "dice", "picture"]
Names = Literal[
    "combatant",
    "item",
    "effect",
    "reply",
    "field",
    "rule",
    "setting",
    "verb",
    "table",
    "encounter",
    "model",
    "side",
    "card",
    "clock",
    "listener",
    "voice",
]
"""What a name can refer to, so that a front end can ask for completions."""
REQUIRED: Any = object()
NAME_LIMIT, LINE_LIMIT, NOTE_LIMIT = 80, 1000, 10_000
MOST_VALUES = 200
NO_PICTURE = ("", "none")
RECORD = (1, 10**12)
"""The bounds of an entry's or a record's number."""
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_FLAGS = dict.fromkeys(("on", "true", "yes", "y", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "n", "0"), False
)


def whole(text: str) -> int | None:
    """Parse an integer, or return None."""
    text = text.strip().replace("−", "-")
    return int(text) if _WHOLE.fullmatch(text) else None


class Options(TypedDict, total=False):
    default: Any
    positional: bool
    rest: bool
    many: bool
    gm: bool
    label: str
    fold: bool
    unless: str
    worked_out: bool
    damage: bool
    also: tuple[Literal["party", "departed"], ...]


@frozen
class Field:
    kind: Kind
    help: str
    default: Any = REQUIRED
    positional: bool = False
    rest: bool = False
    """Takes all the remaining words of a command, so that it needs no quotes."""
    many: bool = False
    gm: bool = False
    """Only the game master may give it."""
    low: int = 0
    high: int = LINE_LIMIT
    """The greatest number, or the most characters."""
    choices: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    names: Names | None = None
    among: type[Combatant] | UnionType = Combatant
    choices_of: Callable[[GameInfo], Iterable[str]] | None = None
    """For choices that differ from game to game. The catalog fills them in."""
    label: str = ""
    """What a form calls it, if not its key."""
    fold: bool | None = None
    """Whether a form keeps it under More options. Default: if the form is long."""
    bare: bool = False
    """Numbers or dice may stand in for the name."""
    unless: str = ""
    """The key of a field which, when it is given, lets this required one be left out."""
    worked_out: bool = False
    """If left out, it is derived from other fields, and again when those are corrected."""
    damage: bool = False
    """It is a damage roll, which `set` and imports read with `scene.checked_damage`."""
    also: tuple[Literal["party", "departed"], ...] = ()
    """Extra names to offer as completions, besides the combatants in play."""
    group: bool = False
    """It takes a group in place of one name: see groups.py."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """A few words for each choice, which a form lays out side by side."""
    presets: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """For each choice, the values that it gives to other fields, by their keys."""

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    def read(self, key: str, value: object) -> Any:
        if not (self.many or (self.group and isinstance(value, list | tuple))):
            return self._read_one(key, value)
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) > MOST_VALUES:
            raise LimitError(f"Give at most {MOST_VALUES} values for {key}.")
        read = tuple(self._read_one(key, each) for each in values)
        # A form sends a group as the names that were ticked.
        return read if self.many else self._read_one(key, ", ".join(map(str, read)))

    def _read_one(self, key: str, value: object) -> object:
        if not isinstance(value, str | int):
            raise UnreadableError(f"The value of {key} must be text or a whole number.")
        if self.kind == "picture" and isinstance(value, Image):
            return value
        if isinstance(value, int) and abs(value) > 10**18:
            raise LimitError(f"The number given for {key} is too large.")
        typed = str(value)
        if self.kind == "number":
            number = whole(typed)
            if number is None or not self.low <= number <= self.high:
                raise _unfit(key, typed, f"a whole number from {self.low:,} to {self.high:,}")
            return number
        if self.kind == "flag":
            if fold(typed) not in _FLAGS:
                raise _unfit(key, typed, "on or off")
            return _FLAGS[fold(typed)]
        if self.kind == "choice":
            found = matches(self.aliases.get(fold(typed), typed), self.choices, str)
            if len(found) != 1:
                raise _unfit(key, typed, listed(self.choices, "or"))
            return found[0]
        return self._read_words(key, typed)

    def _read_words(self, key: str, typed: str) -> str:
        if len(typed.strip()) > self.high:
            raise LimitError(
                f"That is past the limit of {self.high:,} characters for "
                + option(key, key)
                + ": shorten it."
            )
        if self.high > NOTE_LIMIT and typed.strip():
            # This is a whole file. Its tabs and page breaks matter, and its parser sanitises it.
            return typed
        words = printable(typed).strip() if self.high >= NOTE_LIMIT else one_line(typed)
        if self.required and not words:
            raise UnreadableError("The " + option(key, key) + " is empty: give one.")
        return words


def _unfit(key: str, typed: str, wanted: str) -> UnreadableError:
    return UnreadableError(
        f'"{one_line(typed[:40])}" will not do for ' + option(key, key) + f": give {wanted}."
    )


def number(help: str, low: int, high: int, **options: Unpack[Options]) -> Any:
    return Field("number", help, low=low, high=high, **options)


def text(help: str, limit: int = LINE_LIMIT, **options: Unpack[Options]) -> Any:
    return Field("text", help, high=limit, **options)


def flag(help: str, **options: Unpack[Options]) -> Any:
    return Field("flag", help, **options | Options(default=False))


def switch(help: str, **options: Unpack[Options]) -> Any:
    """A flag that is None unless it is given, so that turning it off differs from leaving it."""
    return Field("flag", help, **options | Options(default=None))


def choice(
    help: str,
    choices: Sequence[str] | Callable[[GameInfo], Iterable[str]],
    **options: Unpack[Options],
) -> Any:
    if callable(choices):
        return Field("choice", help, choices_of=choices, **options)
    return Field("choice", help, choices=tuple(choices), **options)


def described(help: str, meanings: Mapping[str, str], **options: Unpack[Options]) -> Any:
    """A choice with a short explanation of each option."""
    return Field("choice", help, choices=tuple(meanings), meanings=meanings, **options)


def preset(
    help: str,
    presets: Mapping[str, Mapping[str, object]],
    label: str,
    meanings: Mapping[str, str] | None = None,
) -> Any:
    """A choice that fills in whichever other fields were not given. A form asks it first."""
    return Field(
        "choice",
        help,
        default=None,
        choices=tuple(presets),
        presets=presets,
        label=label,
        meanings=meanings or {},
    )


def named(
    help: str,
    names: Names | type[Combatant] | UnionType,
    *,
    bare: bool = False,
    **options: Unpack[Options],
) -> Any:
    field = Field("name", help, bare=bare, high=2 * NAME_LIMIT, **options)
    if isinstance(names, str):
        return replace(field, names=names)
    return replace(field, names="combatant", among=names)


def named_group(help: str, among: type[Combatant] = Combatant, **options: Unpack[Options]) -> Any:
    """One combatant or several, for find_group to read."""
    return replace(named(help, among, **options), group=True, high=NOTE_LIMIT)


def expression(help: str, **options: Unpack[Options]) -> Any:
    return Field("dice", help, **options)


def picture(help: str, **options: Unpack[Options]) -> Any:
    """What is typed names a file or an upload, which the front end swaps for its Image."""
    return Field("picture", help, **options)


def listeners(help: str, **options: Unpack[Options]) -> Any:
    """Those who are told something, for find_listeners to read."""
    return replace(named(help, "listener", **options), group=True, high=NOTE_LIMIT)


def metavar(key: str, field: Field) -> str:
    if field.positional:
        word = key.upper() + ("..." if field.many else "")
        return word if field.required else f"[{word}]"
    if field.kind == "choice":
        return "|".join(field.choices)
    words = {"number": "N", "dice": "EXPR", "name": "NAME", "picture": "FILE"}
    return "GROUP" if field.names == "listener" else words.get(field.kind, "TEXT")


def field_help(field: Field) -> str:
    notes = []
    if field.positional and field.choices:
        notes.append(f"One of: {', '.join(field.choices)}.")
    if field.group and field.names == "combatant":
        notes.append("It may be a group: names with commas, a side, fallen or everyone.")
    if field.required and not field.positional:
        notes.append(f"Required without --{field.unless}." if field.unless else "Required.")
    elif not field.required and field.default:
        notes.append(f"Default: {field.default}.")
    if field.many and not field.positional:
        notes.append("May be repeated.")
    return " ".join([field.help, *notes])


POOL = re.compile(r"([0-9]{0,6})\s*d\s*([0-9]{1,6})", re.IGNORECASE)


def is_bare(word: str) -> bool:
    """Whether a word is numbers or dice, which no name may be."""
    return whole(word) is not None or POOL.fullmatch(word) is not None

"""A command as one line of text: split into words, and written back."""

import re
from collections.abc import Mapping

from rollkeeper import patterns
from rollkeeper.engine.actions.action import Action
from rollkeeper.errors import LimitError, RollkeeperError, UnreadableError
from rollkeeper.text import Quoted

LONGEST_LINE = 64_000
# A quote counts only where a word begins and ends, so that "Kaylia's" needs none. Backslashes
# are plain text except before a quote, so that Windows paths need no doubling.
_WORD = patterns.late(
    r"""(--[\w-]++=)?
    (?: "((?:[^"\\]|\\.)*+)" | "([^"]*+)" | '([^']*+)' | [“„]([^”“„]*+)[”“] | ‘([^’‘]*+)’ )(?=\s|$)
    | \S+""",
    re.VERBOSE | re.DOTALL,
)
_BEFORE_QUOTE = patterns.late(r'(?<!\\)(\\*+)("|\Z)')
_PLAIN = patterns.late(r"""[\w+*/.,:=@%][\w+*/.,:=@%-]*""")


def split(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise LimitError(f"A command is limited to {LONGEST_LINE:,} characters: shorten it.")
    words, last_quote = [], max(line.rfind('"'), line.rfind("”"))
    for match in _WORD.finditer(line):
        option, double, *others = match.groups()
        quoted = next((each for each in others if each is not None), None)
        if double is not None:
            quoted = _BEFORE_QUOTE.sub(lambda run: run[1][: len(run[1]) // 2] + run[2], double)
        if quoted is None and match[0][0] in '"“' and match.start() >= last_quote:
            raise UnreadableError(
                f"The quote at column {match.start() + 1} is not closed: close it."
            )
        word = match[0]
        if quoted is not None:
            word = Quoted((option or "") + quoted)
            word.typed = match[0]
        words.append(word)
    return words


def unquoted(word: str) -> str:
    """Without the quotation marks around the whole of it, if it has them."""
    match = _WORD.match(word)
    return split(word)[0] if match and match.lastindex and match.end() == len(word) else word


def split_unfinished(line: str) -> tuple[list[str], str, int]:
    """Split a half-typed line into its finished words, its last word, and that word's offset."""
    open_quote = line.count('"') % 2
    start = line.rindex('"') if open_quote else len(line) - len(re.split(r"\s", line)[-1])
    try:
        return split(line[:start]), line[start + open_quote :], start
    except RollkeeperError:
        return [], line, 0


def quote(value: object) -> str:
    word = str(value)
    if _PLAIN.fullmatch(word) or re.fullmatch(r"-[0-9]+", word):
        return word
    return '"' + _BEFORE_QUOTE.sub(lambda run: run[1] * 2 + (run[2] and '\\"'), word) + '"'


def _like_option(value: object) -> bool:
    return str(value).startswith(("-", "–", "—")) and not str(value)[1:2].isdigit()


def as_line(kind: type[Action], arguments: Mapping[str, object]) -> str:
    """Write the arguments as a command line."""
    positional, options = [], []
    for key, field in kind.fields.items():
        value = arguments.get(key)
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is None or each is False:
                continue
            if field.positional:
                positional.append(each)
            elif each is True:
                options.append(f"--{key}")
            else:
                options.append(f"--{key}{'=' if _like_option(each) else ' '}{quote(each)}")
    if any(map(_like_option, positional)):
        return " ".join([kind.verb, *options, "--", *map(quote, positional)])
    return " ".join([kind.verb, *map(quote, positional), *options])

"""A journal as CommonMark."""

import re
from collections.abc import Iterator, Sequence

from rollkeeper.story.card_text import rewritten
from rollkeeper.story.passages import (
    Aside,
    Card,
    Day,
    Event,
    Heading,
    Journal,
    Passage,
    Prose,
    Speech,
    ThrownDice,
)

# A bracket before a digit is left bare, to keep dice readable. What could make it a link is not.
_MARKUP = re.compile(
    r"""[\\`*_<>#|~$^{] | &(?=\S) | \[(?!-?[0-9]) | (?<=\])[(:] | =(?==) | %(?=%) | :(?=//)
    | (?<=www)\. | ^[-+=:]""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?=\s|$)")


def _plain(line: str) -> str:
    """One line that stays text in CommonMark, and in the dialects of GitHub and Obsidian."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line.strip()))


def _small(parts: Sequence[str]) -> str:
    return f" *({_plain('; '.join(parts))})*" if parts else ""


def _dice(dice: ThrownDice) -> str:
    more = f" and {dice.more:,} more" if dice.more else ""
    return f"{dice.die} for {dice.purpose}: {', '.join(map(str, dice.faces))}{more}"


def _paragraphs(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join("\\\n".join(map(_plain, each.split("\n"))) for each in paragraphs)


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _card(card: Card) -> str:
    """Its own Markdown stays, as far as the page would show it."""
    marks = _small([*card.marks, *(["with a picture"] if card.picture else [])])
    parts = [(f"**{_plain(card.title)}**" if card.title else "") + marks]
    parts.append(rewritten(card.text, _plain) if card.title else _paragraphs(card.text))
    parts += [f"*For you only:* {_paragraphs(card.gm_notes)}"] if card.gm_notes else []
    return _quoted("\n\n".join(filter(None, map(str.strip, parts))))


def _block(passage: Passage) -> str:
    match passage:
        case Heading(text, level):
            return f"{'#' * level} {_plain(text)}"
        case Day(text):
            return f"**{_plain(text)}**"
        case Aside(text):
            return f"*{_plain(text)}*"
        case Prose(text, marks):
            return _quoted(_paragraphs(text) + _small(marks))
        case Card():
            return _card(passage)
        case Speech(speaker, text, marks):
            return (f"**{_plain(speaker)}:** " if speaker else "") + _plain(text) + _small(marks)
        case Event(stakes, text, _, dice, marks, description):
            lead = f"**{_plain(stakes)}** " if stakes else ""
            lead += f"*{_plain(description)}* " if description else ""
            # A plain roll's text is its dice already.
            thrown = [_dice(each) for each in dice if each.purpose]
            return f"{lead}{_plain(text)}{_small([*thrown, *marks])}"


def as_markdown(journal: Journal) -> Iterator[str]:
    yield f"# {_plain(journal.title)}\n\n{_plain(journal.subtitle)}\n"
    for passage in journal.passages:
        yield f"\n{_block(passage)}\n"

"""People's words in Discord's Markdown, where they cannot link, embed or mention."""

import re

from rollkeeper.model.entry import Line
from rollkeeper.story.card_text import rewritten
from rollkeeper.text import printable

# A colon before a word starts an emoji or a link. The last two kinds start a heading or a list.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|:(?=\S)|^[#+-]|(?<=^\d)\.|(?<=^\d\d)\.")
# Discord has no backslash for a line break, no heading past the third, and no rule.
_DIALECT = {
    r"(?<!\\)((?:\\\\)*)\\$": r"\1",
    r"^([-> \d.]*)##### ": r"\1### ",
    r"^([-> \d.]*)\*\*\*$": r"\1⸻",
}


def unaddressed(text: str) -> str:
    return printable(text).replace("@", "@\u200b")


def escape(text: str, style: str = "") -> str:
    """What follows a line break is quoted, so that a note cannot pass for the referee's words."""
    lines = (_MARKUP.sub(r"\\\g<0>", line.strip()) for line in unaddressed(text).split("\n"))
    return "\n> ".join(f"{style}{line}{style}" for line in lines if line)


def of_talk(line: Line) -> str:
    """Speech, an emote or a description. Empty for any other line."""
    data, to = line.data, escape(line.data.get("to", ""))
    if line.kind == "speech" and "speaker" in data:
        whispers = f" whispers to {to}" if to else ""
        return f"{escape(data['speaker'], '**')}{whispers}: {escape(data['words'])}"
    if line.kind == "emote" and "deed" in data:
        return (f"To {to}: " if to else "") + escape(data["deed"], "*")
    return escape(line.text, "*") if line.kind == "description" else ""


def of_card(text: str) -> str:
    written = rewritten(text, escape)
    for theirs, ours in _DIALECT.items():
        written = re.sub(theirs, ours, written, flags=re.MULTILINE)
    return written

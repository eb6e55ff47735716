"""The words of a Markdown cell or line, with Obsidian's dice and links in our own notation."""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rollkeeper.errors import LimitError
from rollkeeper.tables.formats.html_text import without_tags
from rollkeeper.tables.limits import MAX_TEXT, check_size
from rollkeeper.tables.marks import Link, is_notation
from rollkeeper.tables.model import fold, tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MOST_MARKS = 300_000
_MARK = re.compile(r"[*_`<\[~]|&#?\w{1,32};")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_SPECIAL = re.compile(r"[\\*_`<>\[\]~|&#$%=^]")
_ROLLER = re.compile(r"dice(?:-mod|\+|-)?: ?(.+)")
_TABLE_ROLLER = re.compile(r"([^\[\]]{0,40})\[\[([^\[\]]+)\]\](.*)")
_LINKED_ROLLER = re.compile(
    r"(dice(?:-mod|\+|-)?: ?[-+0-9d ]{0,20}+)\[[^\[\]]{0,300}+\]"
    r"\( ?<?((?:[^()<>\"]|\([^()]{0,100}+\)){1,300}+)>?(?: ?\"[^\"]{0,100}+\")? ?\)"
)
# What else may follow a roller's pipe only changes how Obsidian shows the result.
_FLAG = re.compile(r"(?:no)?(?:form|render|dice|paren|round)|avg|none|floor|ceil|signed|text\(.*|")
_OURS = re.compile(
    r"\\.|`[^`]{0,1000}+`|(?P<times>(?<=[0-9)])\*(?=[0-9(]|d[0-9]))"
    r"|(?P<roller>dice: ?[0-9]{0,3}\[\[[^\[\]]{1,200}+\]\](?:\|\w+)?)"
    r"|!?\[\[(?P<wiki>[^\[\]]{1,300}+)\]\]"
    r"|!?\[(?P<label>[^\[\]]{0,300}+)\]\((?:[^()]|\([^()]{0,100}+\)){0,1000}+\)"
)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    rules = ["escape", "backticks", "emphasis", "strikethrough", "entity"]
    return MarkdownIt("zero").enable(rules)


def escaped(text: str) -> str:
    """Markdown that shows as exactly this text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


class Inline:
    """Reads the Markdown of one file, and counts its marks because each is slow to read."""

    def __init__(self) -> None:
        self._marks = 0
        self.note_names: list[str] = []
        """What links may call this file, with the one that other files use first."""

    def block_name(self, block: str, note: str = "") -> str:
        """A block's id is its own only within its note. With no `note`, that is this one."""
        if not note or fold(note) in map(fold, self.note_names):
            note = next(iter(self.note_names), "")
        return f"{note[:55]}#{block}" if note else block

    def _code(self, words: str) -> str:
        if not (roller := _ROLLER.fullmatch(words.strip())):
            return words
        if not (link := _TABLE_ROLLER.fullmatch(roller[1])):
            return f"[[{roller[1].partition('|')[0].strip()}]]"
        target, _, block = link[2].partition("|")[0].partition("^")
        path, _, heading = target.partition("#")
        note = path.rpartition("/")[2].strip().removesuffix(".md")
        name = self.block_name(block.strip(), note) if block else heading.rpartition("#")[2] or note
        options = (option.strip() for option in link[3].split("|")[1:])
        column = next((option for option in options if not _FLAG.fullmatch(option)), "")
        name, alias = ("", name) if block and "#" not in name else (name, "")
        return str(Link(name, alias, link[1].strip().removesuffix("d") or "1", column))

    def _prepared(self, match: re.Match[str]) -> str:
        if match["times"]:
            # Two products in one row, such as 2d6*10, would be read as emphasis.
            return r"\*"
        if match["roller"]:
            return escaped(self._code(match["roller"]))
        if wiki := match["wiki"]:
            if wiki.startswith("/") or is_notation(wiki):
                return escaped(f"[[{wiki}]]")
            return escaped(wiki.rpartition("|")[2].replace("#", " "))
        return match[0] if match["label"] is None else match["label"]

    def text(self, source: str, where: str) -> str:
        unescaped = _ESCAPED.sub(" ", source) if "\\" in source else source
        if not _MARK.search(unescaped):
            return tidy(_ESCAPED.sub(r"\1", source) if "\\" in source else source)
        if len(source) > 2 * MAX_TEXT:
            raise LimitError(f"{where} is past the limit of {MAX_TEXT:,} characters: shorten it.")
        self._marks += len(_MARK.findall(unescaped)) + source.count("\\")
        check_size(self._marks, _MOST_MARKS, "Markdown marks")
        # With wiki links turned off, Obsidian writes [](Note.md#^id) for [[Note#^id]].
        source = _LINKED_ROLLER.sub(lambda m: f"{m[1]}[[{unquote(m[2]).strip()}]]", source)
        source = _OURS.sub(self._prepared, source)
        if "<" in source:
            source = r"\<".join(map(without_tags, source.split(r"\<")))
        tokens = _parser().inline.parse(source, _parser(), {}, [])
        words = (self._code(t.content) if t.type == "code_inline" else t.content for t in tokens)
        return tidy("".join(words))

"""A card's simple Markdown. It has no HTML, links or images, so it can load nothing."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

_RULES = ("emphasis", "heading", "list", "blockquote", "hr", "newline", "escape")
_MARKS = {"em": "*", "strong": "**"}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"breaks": True}).enable(_RULES)


def as_html(text: str) -> Markup:
    tokens = _parser().parse(text)
    for token in tokens:
        # The page's own headings rank above a card's.
        token.tag = "h3" if token.type.startswith("heading") else token.tag
    return Markup(_parser().renderer.render(tokens, _parser().options, {}))


def rewritten(text: str, plain: Callable[[str], str]) -> str:
    """As Markdown that any reader shows alike. `plain` escapes a run of words for them."""
    from markdown_it.tree import SyntaxTreeNode

    def inside(node: "SyntaxTreeNode", between: str = "") -> str:
        return between.join(map(write, node.children))

    def item(node: "SyntaxTreeNode") -> str:
        lead = f"{node.info}. " if node.info else "- "
        return lead + inside(node, "\n\n").replace("\n", "\n" + " " * len(lead))

    def write(node: "SyntaxTreeNode") -> str:
        match node.type:
            case "text":
                return node.content.replace(words := node.content.strip(), plain(words), 1)
            case "softbreak" | "hardbreak":
                return "\\\n"
            case "hr":
                return "***"
            case "heading":
                return f"##### {inside(node)}"
            case "blockquote":
                return "> " + inside(node, "\n\n").replace("\n", "\n> ")
            case "bullet_list" | "ordered_list":
                return "\n".join(map(item, node.children))
        return (mark := _MARKS.get(node.type, "")) + inside(node) + mark

    return inside(SyntaxTreeNode(_parser().parse(text)), "\n\n")

"""Printable pages, each one file that loads nothing. Every value put into one is escaped."""

from base64 import b64encode
from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from rollkeeper.model.images import MEDIA_TYPE
from rollkeeper.story.card_text import as_html

_templates = Environment(
    loader=PackageLoader("rollkeeper.story"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_templates.filters |= {
    "card_html": as_html,
    "kind": lambda passage: type(passage).__name__.lower(),
    "data_url": lambda data: f"data:{MEDIA_TYPE};base64,{b64encode(data or b'').decode()}",
}
_PIECES = 500


def page(template: str, /, **values: object) -> Iterator[str]:
    stream = _templates.get_template(f"{template}.html").stream(values)
    stream.enable_buffering(_PIECES)
    return stream

"""Templates and static files. Every value put into a template is escaped."""

import mimetypes
from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache

from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollkeeper.encoding import ENCODINGS
from rollkeeper.engine.scene.answer import Bars, ChanceCell, Grid, percent
from rollkeeper.seats.entry_views import secrecy_mark
from rollkeeper.story.card_text import as_html
from rollkeeper.text import counted
from rollkeeper.web import snippets
from rollkeeper.web.forms import captions
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.table.digest import digest


def _heat(cell: str) -> int:
    """A shade from 0 to 5."""
    return round(5 * cell.chance) if isinstance(cell, ChanceCell) else 0


_templates = Environment(
    loader=PackageLoader("rollkeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {"captions": captions, "encodings": ENCODINGS, "snippets": snippets}
_templates.filters |= {
    "percent": percent,
    "heat": _heat,
    "digest": digest,
    "card_html": as_html,
    "option": captions.option,
    "secrecy_mark": secrecy_mark,
    "counted": counted,
    "day": lambda time: f"{datetime.fromisoformat(time).astimezone():%d %B %Y}".lstrip("0"),
}
_templates.tests |= {
    "grid": lambda block: isinstance(block, Grid),
    "bars": lambda block: isinstance(block, Bars),
}


def render(template: str, /, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)


@lru_cache(maxsize=4000)
def remembered(template: str, /, **values: Hashable) -> Markup:
    """A cached `render`, for fragments that many viewers share or that seldom change."""
    return Markup(render(template, **values))


_templates.globals["remembered"] = remembered


def page(template: str, /, **values: object) -> HTMLResponse:
    return HTMLResponse(render(f"pages/{template}", **values))


def part(template: str, /, **values: object) -> JsonReply:
    return JsonReply({"html": render(template, **values)})


def static_files() -> StaticFiles:
    # Windows takes these from its registry, where they can be wrong, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return StaticFiles(packages=[("rollkeeper.web", "static")])

"""The smallest and commonest pieces of the pages. As macros they took a third of a sheet's time."""

import json
from functools import cache, lru_cache

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from rollkeeper.model.codec import Json


@cache
def icon(name: str) -> Markup:
    svg = '<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{}"/></svg>'
    return Markup(svg).format(name)


@lru_cache(maxsize=4000)
def _attribute(name: str, text: str) -> Markup:
    return Markup(f"{name}='{htmlsafe_json_dumps(text, dumps=str)}'")


_as_json = json.JSONEncoder(sort_keys=True).encode


def does(verb: str, given: Json | None = None, offer: str | None = None) -> Markup:
    """The attribute of a button that runs an action."""
    return _attribute("data-do", _as_json({"verb": verb, "given": given or {}, "offer": offer}))


def asks(verb: str, given: Json | None = None, offer: str | None = None) -> Markup:
    """The attributes of a button that opens an action's form."""
    order = _as_json({"verb": verb, "given": given or {}, "offer": offer})
    return _attribute('aria-haspopup="dialog" data-form', order)

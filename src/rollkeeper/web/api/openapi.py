"""The OpenAPI document, with a path for each action of the catalog."""

from importlib.metadata import version
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import actions, grouped
from rollkeeper.engine.actions.fields import MOST_VALUES, Field, field_help
from rollkeeper.model.codec import Json
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.model.views import Keys
from rollkeeper.play.clocks import ClockView
from rollkeeper.play.log.search import Log
from rollkeeper.play.notes import NoteView
from rollkeeper.play.sheets.sheets import (
    CallView,
    EffectView,
    ItemView,
    Overview,
    QuestionView,
    SheetView,
)
from rollkeeper.play.tables.adding import AddTables
from rollkeeper.seats.entry_views import EntryView, ThrowView
from rollkeeper.web.api.playing import PREFIX

_PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}
VIEWS = (
    EntryView, ThrowView, Overview, SheetView, EffectView, ItemView, QuestionView, CallView,
    ClockView, NoteView,
)  # fmt: skip
_REFUSAL: Keys = {
    "error": (str, "The cause and the fix."),
    "needs": (Json, "If given faces ran out: the next dice's `count`, `sides` and `purpose`."),
    "taken": (str, "The name of a player who may be asking from a new device."),
}
_SEATS: Keys = {"seats": (list[Json], "Each with `id`, `name`, `plays`, `wants` and `declined`.")}
_STATE: Keys = {
    "next": Action.reports["next"],
    "seat": (
        Json,
        "The token's own: its `id`, `name`, whom it `plays`, and whether it is the `gm`.",
    ),
}
_ANSWERS: dict[str, Keys] = {
    "post /line": Action.reports,
    "get /log": Log.json_keys(),
    "get /state": {**Overview.json_keys(), **_STATE},
    "get /complete": {"lines": (list[str], "Each with one more word.")},
    "post /seats": {"id": (str, "The new seat's."), "token": (str, "To use from now on.")},
    "post /claim": {"name": (str, "The character's."), "granted": (bool, "False if it waits.")},
    **dict.fromkeys(("get /seats", "put /seats/{seat}", "delete /seats/{seat}"), _SEATS),
    "post /join-link": {"join_url": (str, "The new invitation.")},
    "post /gm-link": {"gm_token": (str, "The new token."), "gm_url": (str, "The new link.")},
    "post /pictures/upload": {"picture": (str, "Its key.")},
    "post /roll-tables/upload": AddTables.json_keys(),
}
"""The routes that answer with JSON, other than the actions'."""


def _of_type(hint: Any) -> Json:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        return {"enum": list(inner)}
    if origin is list:
        return {"type": "array", "items": _of_type(inner[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _of_type(inner[1])}
    if origin:
        return {"anyOf": list(map(_of_type, inner))}
    if hint in VIEWS:
        return {"$ref": f"#/components/schemas/{hint.__name__}"}
    return {} if hint is Any else {"type": _PLAIN[hint]}


def _of_keys(keys: Keys) -> Json:
    described = {k: _of_type(hint) | {"description": means} for k, (hint, means) in keys.items()}
    return {"type": "object", "properties": described}


def _response(description: str, schema: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _schema(field: Field) -> Json:
    by_kind: dict[str, Json] = {
        "number": {"type": "integer", "minimum": field.low, "maximum": field.high},
        "flag": {"type": "boolean"},
        "choice": {"type": "string", "enum": list(field.choices)},
    }
    one = by_kind.get(field.kind, {"type": "string", "maxLength": field.high})
    whole = {"type": "array", "items": one, "maxItems": MOST_VALUES} if field.many else one
    return {
        **whole,
        "description": field_help(field) + (" For the game master." if field.gm else ""),
    }


def _operation(kind: type[Action], group: str, pattern: Json) -> Json:
    body = {
        "type": "object",
        "properties": {key: _schema(field) for key, field in kind.fields.items()},
        "required": [
            key for key, field in kind.fields.items() if field.required and not field.unless
        ],
        "additionalProperties": False,
    }
    answer = _of_keys(kind.json_keys()) | (
        {"anyOf": [*map(_of_type, kind.views)]} if kind.views else {}
    )
    return {
        **pattern,
        "responses": pattern["responses"] | {"200": _response("The answer.", answer)},
        "operationId": f"action_{kind.verb}",
        "summary": kind.summary(),
        "description": kind.help() + ("\n\nFor the game master." if kind.who == "gm" else ""),
        "tags": [group],
        "parameters": [each for each in pattern["parameters"] if each["name"] != "verb"],
        "requestBody": {"content": {"application/json": {"schema": body}}},
    }


def describe(app: FastAPI) -> Json:
    document = get_openapi(title="Rollkeeper", version=version("rollkeeper"), routes=app.routes)
    paths = document["paths"]
    refusal = _of_keys(_REFUSAL) | {"required": ["error"]}
    for route, path in paths.items():
        for method, operation in path.items():
            if keys := _ANSWERS.get(f"{method} {route.removeprefix(PREFIX)}"):
                operation["responses"]["200"] = _response("The answer.", _of_keys(keys))
            operation["responses"].pop("422", None)
            operation["responses"]["4XX"] = _response("A refusal. Nothing has changed.", refusal)
    for unused in ("HTTPValidationError", "ValidationError"):
        del document["components"]["schemas"][unused]
    for view in VIEWS:
        schema = _of_keys(view.json_keys()) | {"description": view.__doc__}
        document["components"]["schemas"][view.__name__] = schema
    pattern = paths.pop(f"{PREFIX}/actions/{{verb}}")["post"]
    for group, kinds in grouped(actions().values(), NO_GAME).items():
        for kind in kinds:
            paths[f"{PREFIX}/actions/{kind.verb}"] = {"post": _operation(kind, group, pattern)}
    paths[f"{PREFIX}/log"]["get"]["parameters"] += [
        {"name": key, "in": "query", "schema": _schema(field)}
        for key, field in actions()["log"].fields.items()
    ]
    return document

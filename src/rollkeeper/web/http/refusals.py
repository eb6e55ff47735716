"""Refusals as HTTP answers: always a 4xx, and always JSON with one sentence in `error`."""

import json
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rollkeeper.engine.actions.action import Action
from rollkeeper.errors import (
    ForbiddenError,
    IllegalError,
    LimitError,
    NeedsDiceError,
    RollkeeperError,
    StorageError,
)
from rollkeeper.model.codec import Json
from rollkeeper.seats.seating import NameTakenError
from rollkeeper.text import one_line, printable
from rollkeeper.web.forms import captions


class StrangerError(RollkeeperError):
    """The token is not valid here."""


class TooFastError(LimitError):
    """Asking again a little later will work."""


class TooLargeError(LimitError):
    """A request's body is past its limit."""


_STATUSES = {
    StrangerError: (401, {"WWW-Authenticate": "Bearer"}),
    ForbiddenError: (403, {}),
    IllegalError: (409, {}),
    StorageError: (409, {}),
    TooLargeError: (413, {}),
    TooFastError: (429, {"Retry-After": "1"}),
}
_SENTENCES = {
    400: "The request's body cannot be read: send a JSON object.",
    404: "There is nothing at this address: check the link.",
    405: "This address does not take that method: see /api/v1/openapi.json.",
}


class JsonReply(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Escaped to ASCII, so that half a surrogate pair in a quoted name cannot fail to encode.
        return json.dumps(content, separators=(",", ":")).encode()


def page_refusal(refusal: RollkeeperError, kind: type[Action] | None = None) -> JsonReply:
    """A refusal that uses the page's labels, and names the field to highlight."""
    sentence = captions.for_page(refusal.sentence, kind)
    return refusal_reply(refusal, error=printable(sentence), field=refusal.field)


def refusal_reply(refusal: RollkeeperError, **wording: object) -> JsonReply:
    body: Json = {"error": printable(str(refusal)), **wording}
    if isinstance(refusal, NeedsDiceError):
        body["needs"] = {"count": refusal.count, "sides": refusal.sides, "purpose": refusal.purpose}
    holder = refusal.holder if isinstance(refusal, NameTakenError) else None
    if holder and holder.token and not holder.returning:
        body["taken"] = holder.name
    fitting = (found for kind, found in _STATUSES.items() if isinstance(refusal, kind))
    status, headers = next(fitting, (400, {}))
    return JsonReply(body, status, headers)


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(RollkeeperError)
    async def refused(request: Request, refusal: RollkeeperError) -> JsonReply:
        # Our pages call the API too, and identify themselves by a header.
        ours = not request.url.path.startswith("/api/") or "Rollkeeper-Page" in request.headers
        return page_refusal(refusal) if ours else refusal_reply(refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JsonReply:
        first = error.errors()[0]
        where = one_line(" ".join(part for part in first["loc"] if isinstance(part, str))[:80])
        sentence = f"The request's {where} will not do ({first['msg']}): see /api/v1/openapi.json."
        return JsonReply({"error": sentence}, 400)

    @app.exception_handler(HTTPException)
    async def misdirected(_: Request, error: HTTPException) -> JsonReply:
        sentence = _SENTENCES.get(error.status_code, error.detail)
        return JsonReply({"error": sentence}, error.status_code, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def cut_off(_: Request, __: ClientDisconnect) -> JsonReply:
        return JsonReply({"error": "The upload was cut off: send it again."}, 400)

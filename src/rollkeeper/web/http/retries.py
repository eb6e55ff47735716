"""The Idempotency-Key header, which makes a retried action apply once."""

import hashlib
import json
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Header, Request

from rollkeeper.errors import UnreadableError
from rollkeeper.web.http.guard import UPLOADS

_Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=100,
        description="An action sent again with the same key applies once, and answers as before. "
        "Another action with that key is refused.",
    ),
]


def for_this(key: str, asked: object) -> str:
    """Append a digest of the request, so that the referee can tell a retry from a reused key."""
    digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode())
    return f"{key}\n{digest.hexdigest()[:16]}"


async def _request_id(request: Request, key: _Key = None) -> str | None:
    if key is None:
        return None
    if not key.strip():
        raise UnreadableError("The Idempotency-Key is empty: give each action one of its own.")
    if request.url.path.endswith(UPLOADS):
        return key
    # Digest the body, not the action: a line may parse differently after it has run.
    body = None
    with suppress(ValueError, RecursionError):
        body = await request.json()
    return for_this(key, [request.path_params.get("verb"), body or {}])


RequestId = Annotated[str | None, Depends(_request_id)]
"""For an upload it lacks the digest, which the route adds after reading the file."""

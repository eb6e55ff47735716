"""The key that makes a retry apply once."""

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
    """The key with a digest of what was asked, by which the referee tells a retry from a reuse."""
    digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode())
    return f"{key}\n{digest.hexdigest()[:16]}"


async def _request_id(request: Request, key: _Key = None) -> str | None:
    if key is None:
        return None
    if not key.strip():
        raise UnreadableError("The Idempotency-Key is empty: give each action one of its own.")
    if request.url.path.endswith(UPLOADS):
        return key
    # By the body and not the action, since a line may be read otherwise once it has been run.
    body = None
    with suppress(ValueError, RecursionError):
        body = await request.json()
    return for_this(key, [request.path_params.get("verb"), body or {}])


RequestId = Annotated[str | None, Depends(_request_id)]
"""An upload's lacks the digest, which its route adds once it has read the file."""

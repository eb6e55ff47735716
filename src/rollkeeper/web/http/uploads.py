"""Reading an uploaded file, which is the whole body of its request."""

import io
from typing import Annotated, BinaryIO

from fastapi import Depends, Request

from rollkeeper.errors import StorageError
from rollkeeper.tables.limits import MAX_BYTES
from rollkeeper.web.http.access import Mastering
from rollkeeper.web.http.refusals import TooLargeError


async def receive(request: Request, into: BinaryIO, megabytes: int) -> None:
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > megabytes * 1024 * 1024:
            raise TooLargeError(f"That upload is past the limit of {megabytes:,} MB: send less.")
        try:
            into.write(chunk)
        except OSError as error:
            raise StorageError(
                f"The upload cannot be kept ({error.strerror}): free some space and try again."
            ) from error


async def _table_file(caller: Mastering, request: Request) -> bytes:
    caller.count_glance()
    body = io.BytesIO()
    await receive(request, body, MAX_BYTES >> 20)
    return body.getvalue()


TableFile = Annotated[bytes, Depends(_table_file)]

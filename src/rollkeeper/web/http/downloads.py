"""Answers that a browser saves as a file."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from rollkeeper.storage.folder import file_stem
from rollkeeper.web.http.slices import paced

_TYPES = {
    "json": "application/json",
    "md": "text/markdown",
    "html": "text/html",
    "csv": "text/csv",
    "svg": "image/svg+xml",
}
_PIECE = 64 * 1024


def _gathered(chunks: Iterable[str]) -> Iterator[str]:
    """Each piece costs a trip to a thread and back, so small ones travel together."""
    piece = ""
    for chunk in chunks:
        piece += chunk
        if len(piece) >= _PIECE:
            yield piece
            piece = ""
    yield piece


def download(chunks: Iterable[str], name: str) -> StreamingResponse:
    title, _, suffix = name.rpartition(".")
    disposition = f"attachment; filename*=UTF-8''{quote(file_stem(title))}.{suffix}"
    return StreamingResponse(
        paced(_gathered(chunks)),
        media_type=_TYPES[suffix],
        headers={"Content-Disposition": disposition},
    )

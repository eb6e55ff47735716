"""Downloads and the whole log, streamed in pieces so that they do not hold up play."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from rollkeeper.errors import StorageError
from rollkeeper.play.log.search import Log
from rollkeeper.seats.entry_views import EntryView
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.folder import file_stem
from rollkeeper.storage.store import Store

_TYPES = {
    "json": "application/json",
    "md": "text/markdown",
    "html": "text/html",
    "csv": "text/csv",
    "svg": "image/svg+xml",
}
_PIECE = 64 * 1024
_REST = 0.2
"""The pause after each piece, as a share of the CPU time that it took."""
# Only one, because every busy thread makes a roll wait longer for the GIL.
_one_thread = ThreadPoolExecutor(1, "long-answers")


def _next_piece(pieces: Iterator[str]) -> str | None:
    start = time.thread_time()
    piece = next(pieces, None)
    time.sleep(_REST * (time.thread_time() - start))
    return piece


async def _paced(pieces: Iterator[str]) -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    while (piece := await loop.run_in_executor(_one_thread, _next_piece, pieces)) is not None:
        yield piece


def _gathered(chunks: Iterable[str]) -> Iterator[str]:
    """Join small chunks, because each piece costs a switch of threads."""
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
        _paced(_gathered(chunks)),
        media_type=_TYPES[suffix],
        headers={"Content-Disposition": disposition},
    )


def _json_pieces(slices: Iterable[list[EntryView]]) -> Iterator[str]:
    yield '{"entries":['
    comma = ""
    try:
        for views in slices:
            # Yield even an empty piece, so that other requests get to run.
            found = [view.as_json() for view in views]
            yield comma + json.dumps(found, separators=(",", ":"))[1:-1] if views else ""
            comma = "," if views else comma
    except StorageError as refusal:
        # The 200 is already sent, so leave the JSON unclosed to show that the log is cut off.
        yield f"\n{json.dumps({'error': str(refusal)})}"
    else:
        yield f'],"text":{json.dumps("" if comma else Log.none_fits)}}}'


def streamed_log(log: Log, store: Store, seat: Seat, latest: int) -> StreamingResponse:
    pieces = _json_pieces(log.slices(store, seat, latest))
    return StreamingResponse(_paced(pieces), media_type="application/json")

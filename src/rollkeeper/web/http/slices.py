"""Making a long answer a piece at a time, with room between the pieces for play."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

_REST = 0.2
"""After each piece, as a share of the processor's time that it took."""
# A roll waits for Python's lock many times, and each time behind every thread that is busy.
_one_thread = ThreadPoolExecutor(1, "long-answers")


def _next_piece(pieces: Iterator[str]) -> str | None:
    start = time.thread_time()
    piece = next(pieces, None)
    time.sleep(_REST * (time.thread_time() - start))
    return piece


async def paced(pieces: Iterator[str]) -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    while (piece := await loop.run_in_executor(_one_thread, _next_piece, pieces)) is not None:
        yield piece

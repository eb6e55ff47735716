"""Timing shared by the benchmarks."""

import gc
import os
import platform
import time
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import TypeVar

Result = TypeVar("Result")

# A timed process keeps its bytecode, as any installed program does, or it would be timed compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def best_time(
    work: Callable[[], Result], before: Callable[[], object] = lambda: None, seconds: float = 1.0
) -> tuple[float, Result]:
    """The least processor time of as many runs as fit in `seconds`, and what the work returned.

    `before` runs untimed ahead of each, to empty caches. The least time is the one that other
    programs disturbed least.
    """
    gc.collect()
    best, stop = float("inf"), time.perf_counter() + seconds
    while True:
        before()
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
        if time.perf_counter() > stop:
            return best, result


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def setting(*peers: str) -> str:
    versions = "".join(f", {peer} {version(peer)}" for peer in peers)
    return f"Python {platform.python_version()} on {platform.machine()}{versions}"


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print_row("---" for _ in titles)


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

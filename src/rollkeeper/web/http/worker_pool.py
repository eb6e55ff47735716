"""Work for a thread, gathered up. The trip there and back costs as much as a viewer's update."""

import asyncio
from collections.abc import Callable

Job = Callable[[], str]


def _run_all(jobs: list[Job]) -> list[str | Exception]:
    results: list[str | Exception] = []
    for job in jobs:
        try:
            results.append(job())
        except Exception as error:
            results.append(error)
    return results


class WorkerPool:
    """Those asked for in one turn of the event loop share a trip."""

    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._trip: asyncio.Task[list[str | Exception]]

    async def run(self, job: Job) -> str:
        if not (place := len(self._waiting)):
            self._trip = asyncio.create_task(self._set_out())
        self._waiting.append(job)
        # A viewer who leaves must not cancel the others' trip.
        result = (await asyncio.shield(self._trip))[place]
        if isinstance(result, Exception):
            raise result
        return result

    async def _set_out(self) -> list[str | Exception]:
        jobs, self._waiting = self._waiting, []
        return await asyncio.to_thread(_run_all, jobs)

"""Running actions for a server, where one person's heavy odds must not stall everyone's play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from rollkeeper.chance.budget import overdue
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.errors import LimitError, RollkeeperError
from rollkeeper.model.codec import Json
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store

QUICK, PATIENT = 0.03, 2.5
"""Time limits for odds, in seconds: in a server thread, and in the worker process."""
_MOST_WAITING = 6
_LONGEST = 20
"""Seconds of work after which that process is killed, since nothing interrupts one huge product.

They are the processor's seconds, so a busy computer refuses nothing that an idle one answers.
"""
_LOOK_EVERY = 0.25
T = TypeVar("T")


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _work(
    path: Path | None,
    verb: str,
    given: Json,
    seat: Seat,
    brief: bool,
    finish: Callable[[Answer], T],
) -> T:
    try:
        with closing(Store(path)) if path else nullcontext() as store:
            referee = Referee(store, seconds=PATIENT, brief=brief)
            return finish(referee.perform(action_for(verb, referee.state().game)(given), seat))
    except RollkeeperError as refusal:
        # Some error classes cannot be pickled, so send them all back as a LimitError.
        raise LimitError(refusal.sentence, field=refusal.field) from None


class ActionRunner:
    """Tries each action in a thread. Odds that are too much work there go to another process.

    A thread would not do for those: multiplying two huge integers holds the GIL.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._worker = self._waiting = 0
        self._turn = asyncio.Lock()

    async def perform(
        self,
        finish: Callable[[Answer], T],
        store: Store | None,
        action: Action,
        seat: Seat,
        *,
        brief: bool = True,
        **terms: Any,
    ) -> T:
        """`finish` formats the answer in the same thread or process, as huge odds format slowly.

        `terms` are those of `Referee.perform`.
        """
        referee = Referee(store, seconds=PATIENT if action.saves else QUICK, brief=brief)
        try:
            return await asyncio.to_thread(lambda: finish(referee.perform(action, seat, **terms)))
        except LimitError:
            if action.saves:
                raise
        path = store.path if store else None
        return await self._apart(
            partial(_work, path, action.verb, action.given, seat, brief, finish)
        )

    async def _apart(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise LimitError("Too many heavy odds are being worked out: ask again in a moment.")
        self._waiting += 1
        try:
            # The queue is here and not in the pool, so that stopping one job fails no other.
            async with self._turn:
                pool = await self._started()
                limit, job = self._worked() + _LONGEST, asyncio.wrap_future(pool.submit(work))
                while not (await asyncio.wait([job], timeout=_LOOK_EVERY))[0]:
                    if self._worked() > limit:
                        job.cancel()
                        self.close()
                        raise overdue()
                return job.result()
        except BrokenProcessPool:
            self.close()
            raise LimitError("Those odds were too much for this machine: ask for less.") from None
        finally:
            self._waiting -= 1

    def _worked(self) -> float:
        """The worker's processor time."""
        import psutil

        try:
            return sum(psutil.Process(self._worker).cpu_times()[:2])
        except psutil.NoSuchProcess:
            return 0  # Its job fails by itself.

    async def _started(self) -> ProcessPoolExecutor:
        if (pool := self._pool) is None:
            context = multiprocessing.get_context("spawn")
            pool = self._pool = ProcessPoolExecutor(1, context, _begin_work)
            self._worker = await asyncio.wrap_future(pool.submit(os.getpid))
        return pool

    def close(self) -> None:
        """Kill the worker without waiting. The next heavy request starts a new one."""
        for child in multiprocessing.active_children():
            if child.pid == self._worker:
                child.kill()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._worker = None, 0

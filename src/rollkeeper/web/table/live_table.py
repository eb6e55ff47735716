"""One campaign being served, and the task that tells its viewers when it changes."""

import asyncio
import time
import zlib
from collections import Counter, defaultdict, deque
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rollkeeper.errors import StorageError
from rollkeeper.model.entry import Standing
from rollkeeper.model.images import Image
from rollkeeper.model.notes import Note
from rollkeeper.model.records import State
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.referee.referee import Referee
from rollkeeper.referee.runner import QUICK
from rollkeeper.seats import seating
from rollkeeper.seats.knowledge import known
from rollkeeper.seats.seating import Seating
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.database import ReplacedError, stamp
from rollkeeper.storage.store import Store
from rollkeeper.web.http.rate_limiter import RateLimiter
from rollkeeper.web.table.cards import Cards
from rollkeeper.web.table.edits import PageCopies

Job = Callable[[], str]
RECENT = 40
HEARTBEAT = 15
_UPLOADS = 4
_GLANCE_EVERY, _LOOK_ANYWAY = 0.3, 3
"""Seconds between checks for other processes' writes: by mtime, and by reading anyway."""


@dataclass(frozen=True)
class Moment:
    """A snapshot of the campaign, read once for all its viewers."""

    state: State
    seating: Seating
    recent: tuple[Standing, ...]
    cards: Cards
    backup_trouble: str = ""
    """For the game master: why the campaign is not being backed up."""

    def known_to(self, seat: Seat) -> "Moment":
        return replace(self, state=known(self.state, seat))


def _cards(last: Moment | None, state: State, recent: Sequence[Standing]) -> Cards:
    if last and (count := state.number - last.state.number) <= len(recent):
        changes = (c for each in recent[len(recent) - count :] for c in each.entry.changes)
        if all(change.kind != Note.saved_as for change in changes):
            return last.cards
    return Cards(state.all(Note))


def _attempt(job: Job) -> str | Exception:
    try:
        return job()
    except Exception as error:
        return error


class _Batcher:
    """Runs all the jobs of one turn of the event loop in one call to a thread.

    Switching to a thread and back costs as much as a viewer's update does.
    """

    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._batch: asyncio.Task[list[str | Exception]]

    async def run(self, job: Job) -> str:
        if not (place := len(self._waiting)):
            self._batch = asyncio.create_task(self._run_waiting())
        self._waiting.append(job)
        # A viewer who leaves must not cancel the others' jobs.
        result = (await asyncio.shield(self._batch))[place]
        if isinstance(result, Exception):
            raise result
        return result

    async def _run_waiting(self) -> list[str | Exception]:
        jobs, self._waiting = self._waiting, []
        return await asyncio.to_thread(lambda: [_attempt(job) for job in jobs])


class LiveTable:
    def __init__(self, store: Store, backup_troubles: Mapping[Path, str] = {}) -> None:
        self.store, self._backup_troubles = store, backup_troubles
        self.seats = seating.open_table(store)
        """As of the last `look`."""
        self.id = self.seats.table
        self.file = zlib.crc32(repr((now := stamp(store.path)) and now.which).encode())
        """It stays over a restart, and changes when a backup takes the file's place."""
        self.button_odds = ButtonOdds(Referee(store, seconds=QUICK))
        self.actions, self.glances = RateLimiter(), RateLimiter()
        self.viewers: Counter[str] = Counter()
        self.workers = _Batcher()
        self.copies = PageCopies()
        self.uploads: defaultdict[str, deque[Image]] = defaultdict(lambda: deque(maxlen=_UPLOADS))
        """Each seat's latest pictures. They are saved only with an action that names them."""
        self._moment: Moment | None = None
        self._told: Moment | None = None
        self._changed, self._poked = asyncio.Event(), asyncio.Event()
        self._watch: asyncio.Task[None] | None = None
        self._open = True

    def look(self) -> Moment:
        """The current snapshot. It is the same object until something changes."""
        # Before any reading, as the file that was replaced may be a damaged one.
        if self.store.moved():
            raise ReplacedError(self.store.path)
        with self.store.transaction(write=False):
            state, seats, last = self.store.state(), seating.read(self.store), self._moment
            if not self._follows(last, state, seats):
                raise ReplacedError(self.store.path)
            self.seats = seats
            if last is None or (last.state.number, last.seating) != (state.number, seats):
                recent = self._recent(last, state.number)
                self._moment = last = Moment(state, seats, recent, _cards(last, state, recent))
            if (trouble := self._backup_troubles.get(self.store.path, "")) != last.backup_trouble:
                self._moment = last = replace(last, backup_trouble=trouble)
            return last

    def _follows(self, last: Moment | None, state: State, seats: Seating) -> bool:
        """Whether the file is still this table's, and its log goes on from what was last read."""
        if (seats.table, seats.file) != (self.id, self.store.path.name):
            return False
        if last is None or last.state is state or not last.recent:
            return True
        newest = last.recent[-1].entry
        return newest.number <= state.number and self.store.entry(newest.number) == newest

    def _recent(self, last: Moment | None, latest: int) -> tuple[Standing, ...]:
        kept = [each.entry for each in last.recent] if last else []
        first = max(latest - RECENT, last.state.number if last else 0) + 1
        entries = [*kept, *self.store.entries(first, latest)][-RECENT:]
        return tuple(self.store.standings(entries)) if entries else ()

    def since(self, moment: Moment, after: int) -> Iterator[Standing]:
        """The entries after number `after`, oldest first."""
        oldest = moment.state.number - len(moment.recent) + 1
        yield from map(self.store.standing, self.store.entries(after + 1, oldest - 1))
        yield from moment.recent[max(0, after + 1 - oldest) :]

    def poke(self) -> None:
        """Check for changes at once, because this process has just written."""
        self._poked.set()

    async def moments(self, viewer: str) -> AsyncGenerator[Moment, None]:
        """Yield the current snapshot at once, on every change and at each heartbeat.

        A slow viewer skips moments and so queues nothing; the log tells them what they missed.
        """
        self.viewers[viewer] += 1
        try:
            if self._watch is None or self._watch.done():
                self._watch = asyncio.create_task(self._keep_watch())
            changed = self._changed
            yield await asyncio.to_thread(self.look)
            while self._open and self._moment:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await changed.wait()
                changed = self._changed
                yield self._moment
        finally:
            self.viewers[viewer] -= 1

    def _stamp(self) -> object:
        """Changes when the file does. It includes the clock, as some disks have coarse mtimes."""
        try:
            status = self.store.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, time.monotonic() // _LOOK_ANYWAY

    async def _keep_watch(self) -> None:
        seen: object = None
        while self._open and self.viewers.total():
            earlier, seen = seen, self._stamp()
            if self._poked.is_set() or seen != earlier:
                self._poked.clear()
                # A busy or unreadable file may be fine at the next check.
                with suppress(StorageError):
                    await self._look_and_tell()
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE_EVERY):
                    await self._poked.wait()

    async def _look_and_tell(self) -> None:
        try:
            await asyncio.to_thread(self.look)
        except ReplacedError:
            # Viewers reconnect, and get the file that replaced it.
            self.dismiss_viewers()
            raise
        self.tell()

    def tell(self) -> None:
        """Wake the viewers, if the latest look found something new."""
        if self._moment is not self._told:
            self._told = self._moment
            self._wake_viewers()

    def _wake_viewers(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def dismiss_viewers(self) -> None:
        self._open = False
        self._wake_viewers()
        self.poke()

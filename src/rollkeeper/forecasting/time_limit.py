"""Keeping a simulation within its time, and letting someone at a terminal stop it."""

from collections.abc import Sequence
from itertools import islice
from time import thread_time

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError
from rollkeeper.forecasting.trials import Trials
from rollkeeper.wording import option

_PATIENCE = 60
"""Multiplies the time limit for odds, where progress can be shown."""
_FIRST_LOOK, _SHOW_EVERY = 0.4, 0.05
_LEAST_SECONDS = 1


def check_room(scene: Scene) -> None:
    """Refuse a short time limit, which makes a server retry in its worker process."""
    if scene.seconds < _LEAST_SECONDS:
        raise LimitError("A simulation needs more time than it has here.")


class _EnoughError(Exception):
    pass


class _Pace:
    """Time is this thread's on the processor, so waiting behind other programs costs nothing."""

    def __init__(self, scene: Scene, wanted: int, *, or_fewer: bool) -> None:
        self._progress, self._wanted, self._or_fewer = scene.progress, wanted, or_fewer
        self._most = scene.seconds * (_PATIENCE if scene.progress else 1)
        self._allowed = scene.seconds if or_fewer else self._most
        self._began, self._shown = thread_time(), 0.0
        self._mark, self._look = (0, 0.0), _FIRST_LOOK
        self.played = 0

    def watch(self) -> None:
        """Called within a fight as well as between them."""
        spent, played = thread_time() - self._began, self.played
        if spent < self._shown + _SHOW_EVERY:
            return
        self._shown = spent
        if not played:
            if spent > self._most:
                raise LimitError(
                    f"One such fight would pass the limit of about {self._most:g} seconds: "
                    "leave some of them out."
                )
            return
        if self._progress:
            self._progress(played, self._wanted)
        if self._or_fewer:
            if spent > self._allowed:
                raise _EnoughError
        elif spent > self._allowed:
            raise self._too_many(spent / played)
        elif spent > self._look and played > (mark := self._mark)[0]:
            # The first fights are the slowest by far, so only the latest stretch counts.
            each = (spent - mark[1]) / (played - mark[0])
            if mark[0] and each * (self._wanted - played) > 4 * self._allowed:
                raise self._too_many(each)
            self._mark, self._look = (played, spent), 2 * spent

    def _too_many(self, each: float) -> LimitError:
        return LimitError(
            f"{self._wanted:,} such fights would pass the limit of about {self._allowed:g} "
            "seconds: use " + option("trials") + f" {int(self._allowed / each / 2) or 1}."
        )


def play_out(scene: Scene, runs: Sequence[Trials], wanted: int, *, or_fewer: bool = False) -> None:
    """Play `wanted` fights of each run in step, or with `or_fewer` as many as time allows.

    Ctrl-C keeps the fights played so far, if there are any.
    """
    pace = _Pace(scene, wanted, or_fewer=or_fewer)
    for run in runs:
        run.watch = pace.watch
    try:
        for counts in islice(zip(*runs, strict=True), wanted):
            pace.played = counts[0]
    except _EnoughError:
        return
    except KeyboardInterrupt:
        if not (scene.progress and pace.played):
            raise
    if scene.progress:
        scene.progress(wanted, wanted)

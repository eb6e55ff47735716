"""Keeping a simulation within its time, and letting someone at a terminal stop it."""

from collections.abc import Sequence
from time import thread_time

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError
from rollkeeper.forecasting.trials import Trials
from rollkeeper.wording import option

_PATIENCE = 60
"""Multiplies the time limit for odds, where progress can be shown."""
_FIRST_LOOK, _SHOW_EVERY = 0.4, 0.05
_LEAST_SECONDS = 1
_FEW = 8


def check_room(scene: Scene) -> None:
    """Refuse a short time limit, which makes a server retry in its worker process."""
    if scene.seconds < _LEAST_SECONDS:
        raise LimitError("A simulation needs more time than it has here.")


class _OverdueError(Exception):
    pass


def play_out(scene: Scene, runs: Sequence[Trials], wanted: int, *, or_fewer: bool = False) -> None:
    """Play `wanted` fights of each run in step, or with `or_fewer` as many as time allows.

    Time is this thread's on the processor, so waiting behind other programs costs nothing.
    Ctrl-C keeps the fights played so far, if there are any.
    """
    most = scene.seconds * (_PATIENCE if scene.progress else 1)
    allowed = scene.seconds if or_fewer else most
    began, played, shown = thread_time(), 0, 0.0
    mark, look = (0, 0.0), _FIRST_LOOK

    def watch() -> None:
        if thread_time() - began > (allowed if played else most):
            raise _OverdueError

    def too_many(each: float) -> LimitError:
        return LimitError(
            f"{wanted:,} such fights would pass the limit of about {allowed:g} "
            "seconds: use " + option("trials") + f" {int(allowed / each / 2) or 1}."
        )

    for run in runs:
        run.watch = watch
    try:
        for played in map(min, zip(*runs, strict=True)):
            if played == wanted:
                break
            # Reading the clock takes as long as an attack, and a quick fight has few of those.
            if played > _FEW and played % _FEW:
                continue
            if (spent := thread_time() - began) < shown + _SHOW_EVERY:
                continue
            shown = spent
            if scene.progress:
                scene.progress(played, wanted)
            watch()
            if spent > look and not or_fewer:
                # The first fights are the slowest by far, so only the latest stretch counts.
                each = (spent - mark[1]) / (played - mark[0])
                if mark[0] and each * (wanted - played) > 4 * allowed:
                    raise too_many(each)
                mark, look = (played, spent), 2 * spent
    except _OverdueError:
        if not played:
            raise LimitError(
                f"One such fight takes over {most:g} seconds to play: try it with fewer in it."
            ) from None
        if not or_fewer:
            raise too_many(allowed / played) from None
        return
    except KeyboardInterrupt:
        if not (scene.progress and played):
            raise
    if scene.progress:
        scene.progress(wanted, wanted)

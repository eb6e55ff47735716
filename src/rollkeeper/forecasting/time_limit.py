"""Keeping a simulation within its time, and letting someone at a terminal stop it."""

import time
from collections.abc import Sequence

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


def play_out(scene: Scene, runs: Sequence[Trials], wanted: int, *, or_fewer: bool = False) -> None:
    """Play `wanted` fights of each run in step, or with `or_fewer` as many as time allows.

    Ctrl-C keeps the fights played so far, if there are any.
    """
    allowed = scene.seconds * (_PATIENCE if scene.progress else 1)
    began, shown = time.thread_time(), time.monotonic()
    mark, look = (0, 0.0), _FIRST_LOOK
    try:
        for played, *_ in zip(*runs, strict=True):
            if played == wanted:
                break
            if time.monotonic() < shown + _SHOW_EVERY:
                continue
            shown, spent = time.monotonic(), time.thread_time() - began
            if scene.progress:
                scene.progress(played, wanted)
            if or_fewer and spent > scene.seconds:
                return
            if spent > look and not or_fewer:
                # The first fights are the slowest by far, so only the latest stretch counts.
                each = (spent - mark[1]) / (played - mark[0])
                hopeless = mark[0] and each * (wanted - played) > 4 * allowed
                if hopeless or spent > allowed:
                    raise LimitError(
                        f"{wanted:,} such fights would pass the limit of about {allowed:g} "
                        "seconds: use " + option("trials") + f" {int(allowed / each / 2) or 1}."
                    )
                mark, look = (played, spent), min(2 * spent, allowed)
    except KeyboardInterrupt:
        if not (scene.progress and all(run.played for run in runs)):
            raise
    if scene.progress:
        scene.progress(wanted, wanted)

"""Limits the rate of each seat's requests."""

from time import monotonic

from rollkeeper.web.http.refusals import TooFastError

RATE, BURST = 30, 100
_MOST_ASKERS = 1000


class RateLimiter:
    """A token bucket for each asker."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def admit(self, asker: str) -> None:
        now = monotonic()
        left, then = self._buckets.pop(asker, (BURST, now))
        left = min(BURST, left + (now - then) * RATE)
        self._buckets[asker] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_ASKERS:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise TooFastError(
                f"That is past the limit of {RATE} actions a second, in bursts of {BURST}: "
                "wait a moment."
            )

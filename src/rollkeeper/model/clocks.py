"""Clocks: named tracks of so many steps."""

from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.records import Record


@frozen
class Wager:
    """A call whose result ticks a clock."""

    calls: tuple[int, ...]
    """Several are the sides of a contest, whose verdict counts."""
    on_success: bool
    ticked: bool = False
    """A second result, such as a push's, may take that tick back."""
    surplus: bool = False
    """Its tick found the clock full, and takes the place of one that is taken back."""


@frozen_kw
class Clock(Record, saved_as="clock"):
    name: str
    of: int
    filled: int = 0
    secret: bool = False
    moved: int = 0
    """The entry that last made, ticked or changed it."""
    wagers: tuple[Wager, ...] = ()

    @property
    def identity(self) -> tuple[object, ...]:
        return (self.name,)

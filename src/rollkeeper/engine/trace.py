"""What an action found and chose, so that it can be held to that when it is played again."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
Facts = dict[str, list[Any]]


@dataclass
class Trace:
    """Facts are matched by their key, and then by their turn among those of that key."""

    earlier: Facts = field(default_factory=dict)
    """Of the version that this one is compared with."""
    relied_on: Facts = field(default_factory=dict)
    recalled: Facts = field(default_factory=dict)
    by_leave: set[int] = field(default_factory=set)
    """Those who acted while they were down."""
    differs: bool = False

    def _as_before(self, key: str, place: int, value: T) -> T:
        before = self.earlier.get(key, ())
        found: T = before[place] if place < len(before) else value
        return found

    def rely_on(self, key: str, value: object) -> None:
        seen = self.relied_on.setdefault(key, [])
        self.differs |= self._as_before(key, len(seen), value) != value
        seen.append(value)

    def recall(self, key: str, value: T) -> T:
        seen = self.recalled.setdefault(key, [])
        seen.append(kept := self._as_before(key, len(seen), value))
        return kept

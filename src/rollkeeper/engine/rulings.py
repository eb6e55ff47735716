"""What the game master puts in place of a roll's results, while the roll is played again."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rollkeeper.errors import IllegalError

if TYPE_CHECKING:
    from rollkeeper.chance.distribution import Distribution
Where = tuple[str, str]
"""One of an action's several rolls, or "" for the first that fits, and the name of a result."""


def check_total(expression: str, odds: "Distribution", total: int, field: str) -> None:
    low, high = odds.lowest, odds.highest
    # Exploding dice go on past the totals that were worked out.
    if total in odds.weights or not (odds.exact or total < low):
        return
    if low == high:
        fix = "undo it instead"
    elif low < total < high:
        fix = "give one that it can"
    else:
        fix = f"give one from {low} to {high}" if odds.exact else f"give {low} or more"
    raise IllegalError(f"{expression} cannot come to {total}: {fix}.", field=field)


class Rulings:
    """Each is used once. Ordinary play has none, and so every result stands."""

    def __init__(self, given: Mapping[Where, Any] | None = None) -> None:
        self.unused = dict(given or {})
        self.part = ""
        """Which of the action's several rolls is being made."""
        self.asked: dict[Where, None] = {}
        """Every result that could have been overruled, in order."""
        self._named: dict[str, int] = {}

    def name_part(self, name: str) -> str:
        """A name for a roll within the present one, which no other has."""
        if not name:
            return self.part
        name = f"{self.part}, {name}" if self.part else name
        self._named[name] = times = self._named.get(name, 0) + 1
        return name if times == 1 else f"{name} ({times})"

    def _find(self, name: str) -> Where | None:
        self.asked[self.part, name] = None
        return next((at for at in ((self.part, name), ("", name)) if at in self.unused), None)

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def take(self, name: str, otherwise: Any) -> Any:
        at = self._find(name)
        return self.unused.pop(at) if at else otherwise

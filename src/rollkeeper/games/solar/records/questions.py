"""Open questions, and the attacks that wait for their answers."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Self

from rollkeeper.games.solar.records.attempts import Casting
from rollkeeper.games.wounds.records import (
    AttackQuestion,
    DeclaredAttack,
)


@dataclass(frozen=True, kw_only=True)
class Volley:
    """One or more attacks on a target, as they were ordered."""

    attack: DeclaredAttack
    attribute: str | None = None
    difficulty: int = 0
    positive: int = 0
    negative: int = 0
    shots: int = 1
    fired: int = 0
    last_id_before: int = 0
    """The newest record as it began, so that it waits only for questions of its own."""


@dataclass(frozen=True, kw_only=True)
class SolarQuestion(AttackQuestion, saved_as="question"):
    critical: bool = False
    """Of a block: the hit is a critical."""
    shot: Volley | None = None
    """Of an evasion: the attack that is yet to be rolled."""
    later_shots: Volley | None = None
    """Shots that follow once it is answered."""
    casting: Casting | None = None
    """Of a Backlash."""

    @property
    def involved(self) -> tuple[int, ...]:
        # A defence names no attacker, and so stays its player's choice against a hidden one.
        return (self.about,) if self.kind in ("block", "evasion") else super().involved

    def rolls(self, choice: str) -> bool:
        return (self.kind, choice) == ("block", "yes")

    def without(self, gone: Set[int]) -> Self | None:
        left = super().without(gone)
        if left and self.later_shots and self.later_shots.attack.involves(gone):
            return replace(left, later_shots=None)
        return left

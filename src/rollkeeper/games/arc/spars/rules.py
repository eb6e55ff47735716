"""A sparring match, fought to an agreed score."""

from dataclasses import replace
from typing import Self

from rollkeeper.plugin.values import frozen


@frozen
class Bout:
    """The state of a spar. Its two fighters are numbered 0 and 1."""

    goal: int
    scores: tuple[int, int] = (0, 0)
    opener: int | None = None
    """Who struck first, once someone has."""
    up: int = 0
    """Who is due to strike."""
    over: bool = False

    @property
    def last_attack(self) -> bool:
        """The opener has reached the score, and the other has one attack left."""
        return not self.over and max(self.scores) >= self.goal

    @property
    def winner(self) -> int | None:
        first, second = self.scores
        return int(second > first) if self.over and first != second else None

    def after(self, striker: int, hits: int) -> Self:
        """`hits` is 0 for a blow that did not land."""
        if self.over or (self.last_attack and striker != self.up):
            return self
        first, second = self.scores
        scores = (first, second + hits) if striker else (first + hits, second)
        opener = striker if self.opener is None else self.opener
        over = striker != opener and max(scores) >= self.goal
        return replace(self, scores=scores, opener=opener, up=1 - striker, over=over)

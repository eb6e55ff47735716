"""Which rows a total gives, and how likely each row is."""

from collections.abc import Collection
from fractions import Fraction
from math import inf

from rollkeeper.frozen import frozen
from rollkeeper.tables.die import totals_of
from rollkeeper.tables.model import Table, bounds_of, ends_passed

Reach = tuple[float, float]


def reaches(table: Table) -> list[Reach]:
    """The totals that give each row. The rows at the ends take all that is past them, as a rule."""
    bounds = bounds_of(table.rows)
    first = -inf if any(row.low is None for row in table.rows) else min(bounds)
    last = inf if any(row.high is None for row in table.rows) else max(bounds)
    if table.rolls_again:
        below, above = ends_passed(table)
        first, last = -inf if below else first, inf if above else last
    return [
        (
            -inf if row.low is None or row.low == first else row.low,
            inf if row.high is None or row.high == last else row.high,
        )
        for row in table.rows
    ]


def merged(spans: list[Reach]) -> list[Reach]:
    """The same totals as ascending stretches that neither touch nor overlap."""
    stretches: list[Reach] = []
    for low, high in sorted(spans):
        if stretches and low <= stretches[-1][1] + 1:
            stretches[-1] = stretches[-1][0], max(high, stretches[-1][1])
        else:
            stretches.append((low, high))
    return stretches


def rows_at(table: Table, total: int) -> tuple[int, ...]:
    """The places in `table.rows` that a total gives: none in a gap, several in an overlap."""
    return tuple(place for place, (low, high) in enumerate(reaches(table)) if low <= total <= high)


@frozen
class RowChances:
    chances: tuple[Fraction, ...]
    """For each row in order. Where rows overlap, they add up to more than 1."""
    exact: bool
    """False for an exploding die, whose odds are cut off."""


def row_chances(table: Table, modifier: int = 0, drawn: Collection[int] = ()) -> RowChances:
    """The chance that one draw gives each row, when the places in `drawn` are out."""
    totals, out = totals_of(table.die), set(drawn)
    spans = [(low - modifier, high - modifier) for low, high in reaches(table)]
    # A roll that finds no row is made again, so only the others count.
    left = merged([span for place, span in enumerate(spans) if place not in out])
    ways = sum(totals.ways(*stretch) for stretch in left) or 1
    chances = (
        Fraction(0 if place in out else totals.ways(*span), ways)
        for place, span in enumerate(spans)
    )
    return RowChances(tuple(chances), totals.exact)

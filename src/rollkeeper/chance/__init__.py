"""Exact odds of notation and of any rule.

A rule goes to `enumeration`, a question about sorted pools to `sorted_pools`, and arithmetic on
results to `algebra`. Notation goes to `expressions`, which walks the tree and sends

- a pool to `pools`, where `single` follows one die through its modifiers;
- like dice that are kept by rank on to `ranks`, which picks from `fair_ranks` and `any_ranks`;
- a keep among a group's members to `members`, or among a varying number of dice to `varying_pools`;
- whatever is added up to `sums`, which picks from `powers` and `shifted_sums`;
- and anything else to `finite`, which enumerates the roller itself.

`size_check` first refuses what is plainly too large. Each step's cost is then taken from a `budget`
before it runs. Where several methods apply they give the same weights, and differ only in speed.
"""

from rollkeeper.chance.distribution import Comparison, Distribution, die
from rollkeeper.chance.enumeration import chances
from rollkeeper.chance.expressions import expression_odds
from rollkeeper.chance.simulation import simulate

__all__ = ["Comparison", "Distribution", "chances", "die", "expression_odds", "simulate"]

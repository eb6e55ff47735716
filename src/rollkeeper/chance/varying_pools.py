"""A keep or a drop among dice whose number varies, as in 6d6r1!kh3 or {3d6!+2d8}dl1.

The roller lists what one starting die can become. The starting dice are then joined one at a time,
holding only the few values that the keep or the drop could still pick.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.finite import outcomes
from rollkeeper.chance.pools import by_rank
from rollkeeper.chance.sums import Plan, as_odds, known
from rollkeeper.chance.weights import tallied
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.roller import Roller, as_hand
from rollkeeper.dice.syntax import Keep, Modifier, Pool

# The values held, and for a drop the score of all the others.
_State: TypeAlias = tuple[tuple[int, ...], int]


def held_sum(
    pools: Sequence[Pool],
    keep: Modifier,
    score: Callable[[int], int] | None,
    depth: int,
    budget: Budget,
) -> Plan | None:
    """The total after `keep` acts on all the pools' dice, or None if it is not of a plain kind."""
    if not isinstance(keep, Keep) or keep.target or (keep.high and keep.low):
        return None
    if any(by_rank(modifier) for pool in pools for modifier in pool.modifiers):
        return None
    keeps, size, highest = keep.keeps, keep.high + keep.low, keep.high > 0

    def scored(values: Sequence[int]) -> int:
        return sum(map(score, values) if score else values)

    def hold(values: Sequence[int], others: int) -> _State:
        ranked = sorted(values, reverse=highest)
        return tuple(ranked[:size]), 0 if keeps else others + scored(ranked[size:])

    states: dict[_State, int] = {((), 0): 1}
    uncut: Number = 1
    for pool in pools:
        if not pool.size:
            continue
        die, chance = _one_die(pool, hold, depth, budget)
        uncut *= chance**pool.size
        for left in range(pool.size, 0, -1):
            # The states only grow in number, so no later die costs less than this one.
            price = len(states) * len(die) * (1_200 + 60 * size)
            budget.expect(left * price)
            budget.spend(price)
            states = tallied(
                (hold(held + more, others + more_others), ways * more_ways)
                for (held, others), ways in states.items()
                for (more, more_others), more_ways in die.items()
            )
    totals = ((scored(held) if keeps else others, ways) for (held, others), ways in states.items())
    return known(as_odds(tallied(totals), uncut))


def _one_die(
    pool: Pool, hold: Callable[[Sequence[int], int], _State], depth: int, budget: Budget
) -> tuple[dict[_State, int], Number]:
    alone = pool._replace(size=1, scoring=None)

    def state(roller: Roller) -> _State:
        roller.value(alone)
        hand = as_hand(roller.hands[0])
        return hold([hand.values[place] for place in hand.live], 0)

    return outcomes(state, None, depth, budget, len(pool.modifiers))

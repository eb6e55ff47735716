"""Odds of a group whose members are kept or counted."""

from collections.abc import Sequence
from functools import reduce
from math import comb, inf, prod

from rollkeeper.chance.budget import FRACTION_PRICE, Budget, product_price
from rollkeeper.chance.pools import by_rank, kept_ranks
from rollkeeper.chance.ranks import kept_sum
from rollkeeper.chance.sums import Plan, as_whole, known, shape_of, total
from rollkeeper.chance.weights import Odds, extreme, mapped, tallied
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.roller import settle_group
from rollkeeper.dice.syntax import Group


def group_plan(group: Group, members: Sequence[Odds], budget: Budget) -> Plan:
    """`members` are the odds of each value that the group looks at: totals, or single dice."""
    budget.spend(sum(10_000 + 1_000 * len(member.weights) for member in members))
    if not members:
        return known(Odds({0: 1}))
    if not any(map(by_rank, group.modifiers)):
        alone = [
            Odds(mapped(weights, lambda value: settle_group(group, [value])[1]), uncut)
            for weights, uncut in members
        ]
        return total([known(each) for each in alone], budget)
    plan = _ranked(group, members, budget)
    uncut = prod(member.uncut for member in members)
    return Plan(plan.shape, lambda: Odds(plan.run().weights, uncut))


def _ranked(group: Group, members: Sequence[Odds], budget: Budget) -> Plan:
    count, first = len(members), members[0].weights
    if any(keep.target for keep in group.modifiers):
        hands = _hands(members, slice(None), count, budget)
        totals = ((settle_group(group, hand)[1], ways) for hand, ways in hands.items())
        return known(Odds(tallied(totals)))
    ranks = kept_ranks(group.modifiers, count)
    if not ranks:
        return known(Odds({0: 1}))
    score = group.scoring.score if group.scoring else None
    if all(member.weights == first for member in members) and shape_of(first).span < inf:
        faces = sorted(as_whole(members[0]).items())
        scored = [(score(value), ways) for value, ways in faces] if score else faces
        return kept_sum(scored, count, ranks, budget)
    if list(ranks) in ([0], [count - 1]):
        shapes = [shape_of(member.weights) for member in members]
        size, bits = sum(shape.size for shape in shapes), sum(shape.bits for shape in shapes)
        budget.spend(count * size * (500 + product_price(bits, bits / count)))
        parts = [member.weights for member in members]
        best = reduce(lambda one, other: extreme(one, other, highest=ranks[0] > 0), parts)
        return known(Odds(mapped(best, score) if score else best))
    if ranks[-1] + 1 <= count - ranks[0]:
        hands = _hands(members, slice(ranks[-1] + 1), ranks[-1] + 1, budget)
    else:
        hands = _hands(members, slice(ranks[0] - count, None), count - ranks[0], budget)
        ranks = [rank - count for rank in ranks]
    picked = (([hand[rank] for rank in ranks], ways) for hand, ways in hands.items())
    totals = ((sum(map(score, hand) if score else hand), ways) for hand, ways in picked)
    return known(Odds(tallied(totals)))


def _hands(
    members: Sequence[Odds], held: slice, length: int, budget: Budget
) -> dict[tuple[Number, ...], int]:
    """The sorted values of unlike members, of which only the `length` in `held` can matter."""
    parts = sorted((member.weights for member in members), key=len)
    fractions = any(shape_of(part).span == inf for part in parts)
    seen: set[Number] = set()
    states = 1
    for place, part in enumerate(parts, 1):
        size = min(place, length)
        budget.spend(states * len(part) * (600 + size * (60 + FRACTION_PRICE * fractions)))
        seen.update(part)
        states = min(states * len(part), comb(len(seen) + size - 1, size))
    budget.spend(states * (3_000 + 300 * length))
    hands: dict[tuple[Number, ...], int] = {(): 1}
    for part in parts:
        hands = tallied(
            (tuple(sorted((*hand, value))[held]), ways * more)
            for hand, ways in hands.items()
            for value, more in part.items()
        )
    return hands

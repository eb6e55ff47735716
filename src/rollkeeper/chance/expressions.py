"""Odds of an expression: algebra where it reaches, and the roller itself for any other part.

What only groups and the roller's own odds need is imported on use, to spare every start-up.
"""

from itertools import takewhile
from math import floor, inf

from rollkeeper.chance.budget import (
    FACE_PRICE,
    FRACTION_PRICE,
    Budget,
    product_price,
    reading_price,
)
from rollkeeper.chance.distribution import Distribution, in_order
from rollkeeper.chance.pools import by_rank, pool_term
from rollkeeper.chance.single import SingleDie, stays_one_die
from rollkeeper.chance.size_check import look_ahead
from rollkeeper.chance.sums import (
    Plan,
    Repeat,
    Shape,
    Term,
    as_odds,
    as_whole,
    known,
    negated,
    pairing_price,
    total,
)
from rollkeeper.chance.weights import Odds, average, extreme, mapped, mixed, paired, versus
from rollkeeper.dice import parse
from rollkeeper.dice.arithmetic import BINARY, COMPARISONS, UNARY, Number
from rollkeeper.dice.roller import scorer
from rollkeeper.dice.syntax import (
    MAX_DICE,
    Chain,
    Chart,
    Computed,
    Explode,
    FunctionCall,
    Group,
    Node,
    Pool,
)
from rollkeeper.errors import IllegalError
from rollkeeper.wording import option

_ADVICE = "use fewer dice or sides, or estimate them with " + option("simulate")
_POOL_PRICE = 40_000


def expression_odds(
    text: str,
    *,
    dialect: str = "default",
    chart: Chart | None = None,
    depth: int = 9,
    seconds: float = 5.0,
) -> Distribution:
    """The odds of each total. A die explodes at most `depth` times.

    Raises LimitError, before the work is done, if it would take more than about `seconds`.
    """
    expression = parse(text, dialect)
    expression.check_chart(chart)
    if not 0 <= depth <= MAX_DICE:
        raise IllegalError(f"A die cannot explode {depth} times: use a depth of 0 to {MAX_DICE:,}.")
    budget = Budget(seconds, _ADVICE)
    look_ahead(expression.tree, budget)
    plan = Algebra(chart, depth, budget).plan(expression.tree)
    budget.spend(reading_price(plan.shape.size, plan.shape.bits))
    odds = plan.run()
    if plan.shape.span == inf:
        odds = Odds(mapped(odds.weights, floor), odds.uncut)
    weights = as_whole(odds)
    if not plan.ascending:
        weights = {value: weights[value] for value in sorted(weights)}
    return in_order(weights, odds.uncut)


class Algebra:
    __slots__ = ("budget", "chart", "depth")

    def __init__(self, chart: Chart | None, depth: int, budget: Budget) -> None:
        self.chart = chart
        self.depth = depth
        self.budget = budget

    def plan(self, node: Node) -> Plan:
        return total(self._terms(node), self.budget)

    def _terms(self, node: Node) -> list[Term]:
        """The terms that a node adds up, left apart so that like dice can be summed as one."""
        if isinstance(node, Pool):
            return [pool_term(node, self.chart, self.depth, self.budget) or self._by_roller(node)]
        if isinstance(node, Chain):
            if node.rest[0][0] not in ("+", "-"):
                return [self._operations(node)]
            terms = self._terms(node.first)
            for sign, operand in node.rest:
                terms += self._terms(operand) if sign == "+" else map(negated, self._terms(operand))
            return terms
        if isinstance(node, FunctionCall):
            return [self._call(node)]
        if isinstance(node, Computed):
            return [self._computed(node)]
        if isinstance(node, Group):
            return [self._group(node)]
        return [Repeat({node: 1}, 1) if isinstance(node, int) else known(Odds({node: 1}))]

    def _by_roller(self, pool: Pool) -> Term:
        """Enumerate as little as will do: one die, if the others are like it."""
        from rollkeeper.chance.varying_pools import held_sum

        if not any(map(by_rank, pool.modifiers)):
            die = self._enumerated(pool._replace(size=1)).run()
            return Repeat(as_whole(die), pool.size, die.uncut)
        rolled, score = (
            pool._replace(modifiers=pool.modifiers[:-1]),
            scorer(pool.scoring, self.chart),
        )
        plan = held_sum([rolled], pool.modifiers[-1], score, self.depth, self.budget)
        return plan or self._enumerated(pool)

    def _enumerated(self, node: Node) -> Plan:
        from rollkeeper.chance.finite import enumerated

        return known(Odds(*enumerated(node, self.chart, self.depth, self.budget)))

    def _call(self, call: FunctionCall) -> Plan:
        plan = self.plan(call.argument)
        self.budget.spend(plan.shape.size * (FRACTION_PRICE if plan.shape.span == inf else 400))
        weights, uncut = plan.run()
        return known(Odds(mapped(weights, UNARY[call.function]), uncut))

    def _operations(self, chain: Chain) -> Plan:
        left = self.plan(chain.first)
        steps = [(sign, self.plan(operand)) for sign, operand in chain.rest]
        for place, (sign, right) in enumerate(steps):
            # Products and quotients of dice only gain values, so none to come is cheaper.
            ahead = takewhile(_spreads, steps[place:])
            self.budget.expect(sum(_price(each, left.shape, plan.shape) for each, plan in ahead))
            self.budget.spend(_price(sign, left.shape, right.shape))
            left = known(_operate(sign, left.run(), right.run()))
        return left

    def _computed(self, node: Computed) -> Plan:
        sizes, sides = (
            self._call(FunctionCall("floor", part)).run() for part in (node.size, node.sides)
        )
        uncut = sizes.uncut * sides.uncut
        if uncut != 1 and any(isinstance(each, Explode) for each in node.pattern.modifiers):
            # Being cut off in the count and in the pool are not independent.
            return self._enumerated(node)
        # The extremes are past a limit if any are, and that is a better reason than the price.
        node.pool(min(sizes.weights), min(sides.weights))
        node.pool(max(sizes.weights), max(sides.weights))
        faces = sum(as_whole(sides))
        self.budget.spend(len(sizes.weights) * len(sides.weights) * _POOL_PRICE)
        self.budget.expect(len(sizes.weights) * faces * 3 * FACE_PRICE)
        plans = [
            (size_ways * side_ways, self.plan(node.pool(size, side)))
            for size, size_ways in sizes.weights.items()
            for side, side_ways in sides.weights.items()
        ]
        # The weights are brought to one total, which has a factor for each number of sides.
        bits = max(plan.shape.bits for _, plan in plans) * max(1, len(sides.weights) / 5)
        for _, plan in plans:
            self.budget.spend(plan.shape.size * (300 + product_price(plan.shape.bits, bits)))
        parts = [(ways, plan.run()) for ways, plan in plans]
        uncut *= average([(ways, odds.uncut) for ways, odds in parts])
        return known(Odds(mixed([(ways, odds.weights) for ways, odds in parts]), uncut))

    def _group(self, group: Group) -> Plan:
        from rollkeeper.chance.members import group_plan

        if not group.spread:
            plans = [self.plan(member) for member in group.members]
            return group_plan(group, [plan.run() for plan in plans], self.budget)
        pools = [member for member in group.members if isinstance(member, Pool)]
        plan = self._spread(group, pools) if len(pools) == len(group.members) else None
        return plan or self._enumerated(group)

    def _spread(self, group: Group, pools: list[Pool]) -> Plan | None:
        from rollkeeper.chance.members import group_plan
        from rollkeeper.chance.varying_pools import held_sum

        if not any(map(by_rank, group.modifiers)):
            each = [
                pool._replace(modifiers=pool.modifiers + group.modifiers, scoring=group.scoring)
                for pool in pools
            ]
            return total([term for pool in each for term in self._terms(pool)], self.budget)
        if not all(map(_keeps_its_size, pools)):
            if len(group.modifiers) > 1:
                return None
            score = scorer(group.scoring, None)
            return held_sum(pools, group.modifiers[0], score, self.depth, self.budget)
        dice = []
        for pool in pools:
            single = SingleDie(pool.values, None, self.depth, self.budget)
            dice += [as_odds(*single.values(single.fresh, pool.modifiers))] * pool.size
        return group_plan(group, dice, self.budget)


def _keeps_its_size(pool: Pool) -> bool:
    explosions = sum(isinstance(modifier, Explode) for modifier in pool.modifiers)
    return explosions < 2 and all(map(stays_one_die, pool.modifiers))


def _spreads(step: tuple[str, Plan]) -> bool:
    return step[0] in ("*", "/") and step[1].shape.size > 1


def _price(sign: str, one: Shape, other: Shape) -> float:
    if sign in COMPARISONS or sign in ("min", "max"):
        each = 4 * FRACTION_PRICE if one.span + other.span == inf else 600
        return (one.size + other.size) * (each + 2 * product_price(one.bits, other.bits))
    each = 2 * FRACTION_PRICE if sign == "/" else 300
    return pairing_price(one, other) + one.size * other.size * each


def _operate(sign: str, left: Odds, right: Odds) -> Odds:
    uncut = left.uncut * right.uncut
    if sign in ("min", "max"):
        return Odds(extreme(left.weights, right.weights, highest=sign == "max"), uncut)
    if sign in COMPARISONS:
        # Only the sign of the difference matters.
        differences = zip((1, 0, -1), versus(left.weights, right.weights), strict=True)
        signs: dict[Number, int] = {value: ways for value, ways in differences if ways}
        return Odds(mapped(signs, lambda value: COMPARISONS[sign](value, 0)), uncut)
    return Odds(paired(left.weights, right.weights, BINARY[sign]), uncut)

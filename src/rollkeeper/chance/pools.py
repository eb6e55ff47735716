"""Chooses the algebra for a pool of like dice."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from math import comb, log2

from rollkeeper.chance.budget import Budget, product_price, step_price
from rollkeeper.chance.ranks import kept_random_sum, kept_sum
from rollkeeper.chance.single import SingleDie, stays_one_die
from rollkeeper.chance.sums import Plan, Repeat, Term, as_odds, as_whole, convolved, known
from rollkeeper.chance.weights import Odds, Weights, mixed, split
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.roller import kept, scorer
from rollkeeper.dice.syntax import Chart, Clamp, Explode, Keep, Modifier, Pool

# So many dice, and the ranks kept among them.
_Picks = tuple[int, tuple[int, ...]]


def by_rank(modifier: Modifier) -> bool:
    if not isinstance(modifier, Keep):
        return False
    return modifier.target is None or modifier.high + modifier.low > 0


def kept_ranks(keeps: Sequence[Keep], count: int) -> Sequence[int]:
    """The places in a sorted pool that are left, by the roller's own rule for keeping."""
    ranks: Sequence[int] = range(count)
    for keep in keeps:
        ranks = kept(keep, range(count), ranks)
    return ranks


def pool_term(pool: Pool, chart: Chart | None, depth: int, budget: Budget) -> Term | None:
    """The odds of a pool, or None where its modifiers are beyond algebra."""
    if not pool.size:
        return Repeat({0: 1}, 1)
    modifiers = pool.modifiers
    if len(modifiers) > 1 and sum(isinstance(each, Explode) for each in modifiers) > 1:
        return None
    single = SingleDie(pool.values, scorer(pool.scoring, chart), depth, budget)
    if not any(map(by_rank, modifiers)):
        die, uncut = single.scores(single.fresh, modifiers)
        return Repeat(die, pool.size, uncut)
    ranking = [place for place, each in enumerate(modifiers) if by_rank(each)]
    before = modifiers[: ranking[0]]
    keeps, after = [], []
    for each in modifiers[ranking[0] : ranking[-1] + 1]:
        if isinstance(each, Keep) and each.target is None:
            keeps.append(each)
        elif isinstance(each, Clamp):
            after.append(each)  # it leaves the dice in order, so it can wait
        else:
            return None
    return _ranked(single, pool.size, before, keeps, [*after, *modifiers[ranking[-1] + 1 :]])


def _ranked(
    single: SingleDie,
    count: int,
    before: Sequence[Modifier],
    keeps: list[Keep],
    after: list[Modifier],
) -> Plan | None:
    if all(map(stays_one_die, before)):
        die, uncut = single.values(single.fresh, before)
        plan = _kept(single, die, after, count, kept_ranks(keeps, count))
        if uncut == 1:
            return plan
        return Plan(
            plan.shape, lambda: Odds(plan.run().weights, uncut**count), ascending=plan.ascending
        )
    explode, *others = before
    if others or not isinstance(explode, Explode) or explode.penalty or explode.rerolls:
        return None
    return _exploded_then_kept(single, count, explode, keeps, after)


def _kept(
    single: SingleDie, die: Weights, after: list[Modifier], count: int, ranks: Sequence[int]
) -> Plan:
    faces, budget = sorted(die.items()), single.budget
    budget.spend(len(faces) * (5_000 * len(after) + 1_000) + 100 * count)
    if not after:
        if score := single.score:
            faces = [(score(value), ways) for value, ways in faces]
        return kept_sum(faces, count, ranks, budget)
    (only, *others), plain = after, ranks and single.depth and not single.score
    if plain and not others and isinstance(only, Explode) and any(map(only.target.fits, die)):
        # Each face will be added into a row that has at least a byte for every face.
        budget.expect(3 * len(faces) * step_price(8 * len(faces)))
    scored = [(as_odds(*single.scores({value: 1}, after)), ways) for value, ways in faces]
    if any(len(odds.weights) > 1 or odds.uncut != 1 for odds, _ in scored):
        return kept_random_sum(scored, count, ranks, budget)
    return kept_sum([(min(as_whole(odds)), ways) for odds, ways in scored], count, ranks, budget)


def _exploded_then_kept(
    single: SingleDie, count: int, explode: Explode, keeps: list[Keep], after: list[Modifier]
) -> Plan | None:
    """Given how many dice exploded and how many did not, each kind is a pool of like dice.

    Their ranks do not mingle if the exploding faces are all above the others, or all below.
    """
    hot, cold = split(single.fresh, explode.target.fits)
    if not hot:
        return _ranked(single, count, (), keeps, after)
    hot_is_high = not cold or min(hot) > max(cold)
    if not (hot_is_high or max(hot) < min(cold)):
        return None
    budget, times = single.budget, 1 if explode.once else single.depth
    most = count * (times + 1)
    bits = most * log2(sum(single.fresh.values()))
    budget.spend(count * most * (3_000 + times * product_price(bits, 60)) / 2 + 150 * most * most)
    faces = sum(hot.values()), sum(cold.values())
    ranks_among = cache(lambda dice: kept_ranks(keeps, dice))
    cases: dict[tuple[_Picks, _Picks], int] = {}
    for (hots, colds), ways in _pool_sizes(*faces, count, times).items():
        lows, highs = (colds, hots) if hot_is_high else (hots, colds)
        ranks = ranks_among(lows + highs)
        budget.spend(100 * len(ranks))
        edge = bisect_left(ranks, lows)
        low, high = (lows, tuple(ranks[:edge])), (highs, tuple(n - lows for n in ranks[edge:]))
        hot_picks, cold_picks = (high, low) if hot_is_high else (low, high)
        case = _plainest(hot_picks, len(hot)), _plainest(cold_picks, len(cold))
        cases[case] = cases.get(case, 0) + ways
    hot_sum, cold_sum = (_sums_of(single, die, after) for die in (hot, cold))
    by_cold: dict[_Picks, list[tuple[int, Callable[[], Weights]]]] = {}
    for (hot_picks, cold_picks), ways in cases.items():
        by_cold.setdefault(cold_picks, []).append((ways, hot_sum(hot_picks)))
    planned = [(cold_sum(picks), runs) for picks, runs in by_cold.items()]
    parts = []
    for cold_run, runs in planned:
        hot_part = mixed([(ways, run()) for ways, run in runs])
        parts.append((sum(ways for ways, _ in runs), convolved(hot_part, cold_run(), budget)))
    budget.spend(sum(len(part) for _, part in parts) * product_price(bits, bits))
    uncut: Number = single.uncut(single.fresh, explode) ** count
    return known(as_odds(mixed(parts), uncut))


def _plainest(picks: _Picks, faces: int) -> _Picks:
    """One name for all the cases that have the same sum."""
    picked = len(picks[1])
    return picks if picked and faces > 1 else (picked, tuple(range(picked)))


def _sums_of(
    single: SingleDie, die: Weights, after: list[Modifier]
) -> Callable[[_Picks], Callable[[], Weights]]:
    """Pays for each sum when it is first named, and works it out when it is first called."""

    @cache
    def planned(picks: _Picks) -> Callable[[], Weights]:
        if not picks[1]:
            return lambda: {0: 1}
        plan = _kept(single, die, after, *picks)
        return cache(lambda: as_whole(plan.run()))

    return planned


def _pool_sizes(hot: int, cold: int, count: int, times: int) -> dict[tuple[int, int], int]:
    """The ways to end with so many dice on exploding faces, and so many on the others."""
    ends = [hot**run * cold * (hot + cold) ** (times - run) for run in range(times + 1)]
    found = {}
    row = [1]
    for ended in range(count + 1):
        unended = (count - ended) * (times + 1)
        factor = comb(count, ended) * hot**unended
        found.update({(unended + hots, ended): factor * n for hots, n in enumerate(row) if n})
        longer = [0] * (len(row) + times)
        for run, ways in enumerate(ends):
            for place, others in enumerate(row, run):
                longer[place] += ways * others
        row = longer
    return found

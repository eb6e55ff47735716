"""Times arithmetic on distributions and `pool_odds` beside icepool and dyce, and checks them.

Run: python benchmarks/combining.py [--seed N]
"""

import argparse
import random
import warnings
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import dyce
import icepool
from dyce.p import survey_outcome_order_descending
from notation_odds import cache_emptier
from timing import best_time, duration, print_header, print_row, setting

import rollkeeper

SEED = 8264  # never tune on this one: seed 1 is for that
MADE = []  # icepool's dice, each of which remembers its own sums
MOST_HANDS = 200_000  # dyce has to list the hands of two pools


def paired(state, face, mine, theirs):
    """Highest against highest, and so on down. `ahead` is how many of mine wait for a match."""
    score, ahead = state
    won = min(ahead, theirs) if ahead > 0 else -min(-ahead, mine)
    return score + won, ahead + mine - theirs


def uncancelled(left, face, mine, theirs):
    return left + max(0, mine - theirs)


def largest_set(best, face, count):
    return max(best, count)


def longest_run(state, face, count):
    best, run, last = state
    if not count:
        return state
    run = run + 1 if last == face + 1 else 1
    return max(best, run), run, face


def best_three(state, face, count):
    kept, total = state
    more = min(count, 3 - kept)
    return kept + more, total + more * face


def by_icepool(step, start, pools):
    class Evaluator(icepool.MultisetEvaluator):
        def initial_state(self, order, *_):
            if order > 0:
                raise icepool.UnsupportedOrder
            return start

        def next_state(self, state, order, face, *counts):
            return step(state, face, *counts)

    return Evaluator().evaluate(*(icepool.Pool([icepool.d(n) for n in sides]) for sides in pools))


def by_dyce(step, start, pools):
    made = [dyce.P(*sides) for sides in pools]
    if len(made) == 1:
        return made[0].survey(accumulate=step, initial=start, order=survey_outcome_order_descending)
    found = Counter()
    for hands in product(*(list(pool.rolls_with_counts()) for pool in made)):
        state = start
        for face in range(max(map(max, pools)), 0, -1):
            state = step(state, face, *(hand.count(face) for hand, _ in hands))
        found[state] += prod(ways for _, ways in hands)
    return found


def pool_case(step, start, *pools):
    texts = ["+".join(f"{n}d{sides}" for sides, n in Counter(pool).items()) for pool in pools]
    hands = prod(comb(n + s - 1, n) for pool in pools for s, n in Counter(pool).items())
    return (
        f"{step.__name__.replace('_', ' ').capitalize()}, {' against '.join(texts)}",
        lambda: rollkeeper.pool_odds(step, start, *texts),
        lambda: by_icepool(step, start, pools),
        (lambda: by_dyce(step, start, pools)) if len(pools) == 1 or hands < MOST_HANDS else None,
    )


def pool_cases(rng):
    def like(fewest, most):
        return [rng.choice([6, 8, 10, 12])] * rng.randint(fewest, most)

    def unlike(fewest, most):
        return [
            each
            for sides in rng.sample([4, 6, 8, 10, 12], 3)
            for each in [sides] * rng.randint(fewest, most)
        ]

    sides = rng.choice([6, 8, 10, 12])
    yield pool_case(paired, (0, 0), [10] * 5, [10] * 5)
    yield pool_case(paired, (0, 0), like(2, 3), like(2, 3))
    yield pool_case(paired, (0, 0), unlike(1, 3), like(4, 8))
    yield pool_case(uncancelled, 0, [sides] * rng.randint(6, 12), [sides] * rng.randint(6, 12))
    yield pool_case(largest_set, 0, like(8, 30))
    yield pool_case(longest_run, (0, 0, 0), like(6, 14))
    yield pool_case(longest_run, (0, 0, 0), unlike(2, 4))
    yield pool_case(best_three, (0, 0), unlike(2, 6))


def arithmetic_cases(rng):
    def operand(fewest, most):
        text = f"{rng.randint(fewest, most)}d{rng.choice([6, 8, 10, 12, 20])}"
        weights = rollkeeper.odds(text).weights
        MADE.append(theirs := icepool.Die(weights))
        return text, (rollkeeper.die(weights), theirs, dyce.H(weights))

    def case(title, work, *operands, **own):
        works = (own.get(name, work) for name in ("ours", "ice", "dy"))
        each = zip(works, zip(*(made for _, made in operands), strict=True), strict=True)
        name = title.format(*(text for text, _ in operands))
        return name, *(lambda work=work, given=given: work(*given) for work, given in each)

    faces, count = [rng.randint(0, 4) for _ in range(8)], rng.randint(5, 40)
    makers = (rollkeeper.die, icepool.Die, dyce.H)
    yield f"{count} @ die({faces})", *(lambda make=make: count @ make(faces) for make in makers)
    for fewest, most in ((1, 3), (8, 20)):
        a, b, n = operand(fewest, most), operand(fewest, most), rng.randint(2, 9)
        yield case("{} + {}", lambda x, y: x + y, a, b)
        yield case("{} - {}", lambda x, y: x - y, b, operand(fewest, most))
        yield case("{} * {}", lambda x, y: x * y, a, b)
        yield case("{} // {}", lambda x, y: x // y, a, operand(1, 1))
        yield case(f"{{}} + {n}", lambda x, n=n: x + n, a)
        yield case(f"{n} @ {{}}", lambda x, n=n: n @ x, b)
        yield case(
            "{} @ {}", lambda x, y: x @ y, operand(1, fewest // 3 + 1), operand(1, 2),
            dy=lambda x, y: dyce.expand(lambda count: count.outcome @ y, x),
        )  # fmt: skip
        yield case(
            "{}.map", lambda x: x.map(lambda t: max(0, t - 5) // 2), a,
            dy=lambda x: x.apply(lambda t: max(0, t - 5) // 2),
        )  # fmt: skip
        yield case(
            "{}.given", lambda x: x.given(lambda t: t % 3), b,
            ice=lambda x: x.filter(lambda t: t % 3, depth="inf"),
            dy=lambda x: dyce.H({t: ways for t, ways in x.items() if t % 3}),
        )  # fmt: skip


def fractions(result):
    weights = getattr(result, "weights", result)
    total = sum(weights.values())
    pairs = ((key, Fraction(ways) / total) for key, ways in weights.items() if ways)
    return {key if isinstance(key, int) else tuple(key): chance for key, chance in pairs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    rng, empty_caches = random.Random(parser.parse_args().seed), cache_emptier()

    def empty():
        empty_caches()
        for each in MADE:
            each._sum_cache.clear()

    warnings.simplefilter("ignore")
    print(setting("icepool", "dyce"))
    print_header("Case", "Rollkeeper", "icepool", "dyce", "Ratio to the faster")
    for title, *works in (*arithmetic_cases(rng), *pool_cases(rng)):
        timed = [work and best_time(work, empty, 0.3) for work in works]
        (ours, result), *peers = filter(None, timed)
        assert all(fractions(other) == fractions(result) for _, other in peers), title
        times = (duration(each[0]) if each else "too many hands" for each in timed)
        print_row([f"`{title}`", *times, f"{min(time for time, _ in peers) / ours:.1f}"])


if __name__ == "__main__":
    main()

"""Exact odds of any rule, by running it for every hand that it could be dealt."""

import random
from collections import Counter, deque
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import lcm
from time import thread_time
from typing import TypeAlias, TypeVar

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.dealers import (
    Dealer,
    Hands,
    Need,
    OrderMatters,
    PlacesRead,
    SortedDealer,
    WatchingDealer,
    hand_count,
    hands_of,
)
from rollkeeper.chance.weights import tallied
from rollkeeper.dice import Dice, RandomDice
from rollkeeper.dice.syntax import MAX_DICE
from rollkeeper.errors import IllegalError, LimitError

Outcome = TypeVar("Outcome", bound=Hashable)
Rule: TypeAlias = Callable[[Dice], Outcome]

_RUN_PRICE = 10_000
_HAND_PRICE = 3_000
_DIE_PRICE = 400
_STEP_PRICE = 1_000
_REPEATS = 20
_PROBES = 40
_PROBE_AFTER = 20_000_000  # of work: most rules finish sooner than probing them would
_PROBE_DEPTH = 200
_PROBE_DOUBT = 3  # the probes' estimate is rough, so it only refuses what is this far over
_ADVICE = "use fewer dice or sides"


def chances(rule: Rule[Outcome], *, seconds: float = 5.0) -> dict[Outcome, Fraction]:
    """The chance of each outcome of a function of a dice source.

    The rule is run for every order in which the dice can fall. If those are too many, it is run
    once for each set of faces, and watched and tested for any use of their order.
    """
    # Our own rules are tested, and each sheet asks for their odds.
    if not str(getattr(rule, "__module__", "")).startswith("rollkeeper."):
        _check_rule(rule, seconds)
    try:
        weights = outcome_weights(rule, Budget(seconds, _ADVICE), dealer=Dealer())
    except LimitError:
        weights = _watched_weights(rule, seconds)
    total = sum(weights.values())
    return {outcome: Fraction(ways, total) for outcome, ways in weights.items()}


def _check_rule(rule: Rule[Outcome], seconds: float) -> None:
    """Dice that a rule rolls by itself would count as certain, so try it twice on like faces."""
    if not callable(rule):
        raise IllegalError("chances takes a function of a dice source: use odds for notation.")
    dealer, dice, deadline = Dealer(), RandomDice(0), thread_time() + seconds / 100
    for _ in range(_REPEATS):
        hands: Hands = ()
        while isinstance(result := dealer.run(rule, hands), Need):
            if result.size > MAX_DICE or thread_time() > deadline:
                return
            hands += (tuple(dice.roll(*result, "a trial")),)
        if not isinstance(result, Hashable):
            raise IllegalError(
                f"An outcome cannot be a {type(result).__name__}: give a number, text or a tuple."
            )
        if dealer.run(rule, hands) != result:
            raise IllegalError(
                "This function gives different results for the same faces: roll only with the "
                "dice source that it is given, and keep nothing between calls."
            )
        if thread_time() > deadline:
            return


def _watched_weights(rule: Rule[Outcome], seconds: float) -> dict[Outcome, int]:
    dealer, deadline = WatchingDealer(seconds), thread_time() + 2 * seconds
    while True:
        budget = Budget(seconds, _ADVICE)
        try:
            return outcome_weights(rule, budget, dealer=dealer)
        except PlacesRead:
            if thread_time() > deadline:
                raise budget.refusal() from None
        except OrderMatters:
            budget.advice = f"the order of its dice matters, so {_ADVICE}, or simulate it"
            raise budget.refusal() from None


def outcome_weights(
    rule: Rule[Outcome], budget: Budget, steps: int = 0, dealer: Dealer | None = None
) -> dict[Outcome, int]:
    """`steps` is how many times the rule goes over its dice, where that is known.

    With no `dealer`, the rule must be one to which the order of a hand means nothing.
    """
    dealer = dealer or SortedDealer()
    found: Counter[tuple[Outcome, int]] = Counter()
    # Breadth first, so that a wide tree runs up its bill long before the work is done.
    waiting: deque[tuple[Hands, int, int, int, int]] = deque([((), 0, 1, 1, 1)])
    probe_at: float | None = budget.left - _PROBE_AFTER
    # Only a clock can catch a rule that is itself far slower than its price.
    deadline = thread_time() + 2 * budget.seconds
    while waiting:
        before, count, sides, ways, out_of = waiting.popleft()
        for hand, orders in hands_of(dealer.groups(count, sides), sides):
            hands = (*before, hand) if count else before
            result = dealer.run(rule, hands)
            if isinstance(result, Need):
                budget.spend(_price(dealer, hands, result, steps))
                rolls = out_of * result.sides**result.size
                waiting.append((hands, *result, ways * orders, rolls))
            else:
                found[result, out_of] += ways * orders
            if probe_at is not None and budget.left < probe_at:
                probe_at = None
                _probe(dealer, rule, budget, steps)
            if thread_time() > deadline:
                raise budget.refusal()
    common = lcm(*{out_of for _, out_of in found})
    return tallied((each, ways * (common // out_of)) for (each, out_of), ways in found.items())


def _price(dealer: Dealer, hands: Hands, need: Need, steps: int) -> int:
    dice = need.size + sum(map(len, hands))
    run = _RUN_PRICE + _HAND_PRICE * len(hands) + _DIE_PRICE * dice + need.size**2
    each = run + steps * (_STEP_PRICE + 60 * dice)
    return hand_count(dealer.groups(*need), need.sides) * each


def _probe(dealer: Dealer, rule: Rule[Outcome], budget: Budget, steps: int) -> None:
    """Refuse a tree that is deep and far too large, by Knuth's estimate from random descents."""
    chooser = random.Random(0)
    allowed = budget.seconds * 1e9 * _PROBE_DOUBT * _PROBES
    estimate = 0
    for _ in range(_PROBES):
        hands: Hands = ()
        like_it = 1
        while len(hands) < _PROBE_DEPTH and isinstance(need := dealer.run(rule, hands), Need):
            estimate += like_it * _price(dealer, hands, need, steps)
            if estimate > allowed:
                raise budget.refusal()
            like_it *= hand_count(groups := dealer.groups(*need), need.sides)
            faces: dict[int, int] = {}
            for group in groups:
                # Stars and bars: every sorted hand is equally likely.
                bars = sorted(chooser.sample(range(1, len(group) + need.sides), len(group)))
                faces |= {place: bars[index] - index for index, place in enumerate(group)}
            hands += (tuple(faces[place] for place in range(need.size)),)

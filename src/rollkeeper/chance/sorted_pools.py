"""Odds of any question about sorted pools, asked one face at a time.

For each way that dice can be left over, it carries the states so far with their weights. That
grows with the number of states, and not with the number of hands.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product, repeat
from math import comb, log2, prod
from typing import Any, TypeAlias, TypeVar

from rollkeeper.chance.budget import FACE_PRICE, Budget, product_price
from rollkeeper.dice import parse
from rollkeeper.dice.syntax import Chain, Pool
from rollkeeper.errors import UnreadableError

State = TypeVar("State", bound=Hashable)
_Left: TypeAlias = tuple[int, ...]
"""How many dice of each kind have yet to show a face."""
_Deals: TypeAlias = tuple[Sequence[int], Sequence[_Left], Sequence[int]]
"""For each deal: how many dice show this face, what that leaves, and in how many ways."""
_STEP_PRICE, _DEAL_PRICE = 300, 800


def _dice_in(text: str) -> list[Pool]:
    tree = parse(text).tree if isinstance(text, str) else None
    terms = [("+", tree.first), *tree.rest] if isinstance(tree, Chain) else [("+", tree)]
    pools = [
        pool
        for sign, pool in terms
        if sign == "+" and isinstance(pool, Pool) and not (pool.modifiers or pool.scoring)
    ]
    if len(pools) < len(terms):
        raise UnreadableError(
            f'{text!r:.40} is no pool: give plain dice as text, such as "5d10" or "2d6+1d8".'
        )
    return [pool for pool in pools if pool.size]


class _Pool:
    """A pool as its faces go by. Once a d8's 8 and 7 are gone, it is of one kind with a d6."""

    def __init__(self, dice: list[Pool]) -> None:
        self.kinds = [dict(Counter(each.values)) for each in dice]
        self.whole = tuple(each.size for each in dice)

    def dealer(self, face: int, budget: Budget) -> Callable[[_Left], _Deals]:
        """Take a face off each kind, and give the ways to deal it from what is left."""
        shares = [kind.pop(face, 0) for kind in self.kinds]
        before, self.kinds = self.kinds, []
        for kind in before:
            self.kinds += [kind] if kind and kind not in self.kinds else []
        homes = [self.kinds.index(kind) if kind else None for kind in before]
        size, known = len(self.kinds), dict[_Left, _Deals]()

        def deals(left: _Left) -> _Deals:
            if left in known:
                return known[left]
            budget.spend(prod(dice + 1 for dice in left) * (_DEAL_PRICE + sum(left) ** 2))
            if homes == [0] and shares == [1]:
                # The usual pool, of like and fair dice.
                shown, dice = range(left[0] + 1), left[0]
                known[left] = shown, list(zip(shown[::-1])), list(map(comb, repeat(dice), shown))
                return known[left]
            found = {(0, (0,) * size): 1}
            for dice, share, home in zip(left, shares, homes, strict=True):
                found = _with_kind(found, dice, share, home)
            counts, lefts = zip(*found, strict=True)
            known[left] = counts, lefts, list(found.values())
            return known[left]

        return deals


def _with_kind(
    found: dict[tuple[int, _Left], int], dice: int, share: int, home: int | None
) -> dict[tuple[int, _Left], int]:
    """With no `home` this is the kind's last face, which all that are left must show."""
    joined: dict[tuple[int, _Left], int] = {}
    for shown in (dice,) if home is None else range(dice + 1 if share else 1):
        factor = comb(dice, shown) * share**shown
        for (count, left), ways in found.items():
            if home is not None:
                left = (*left[:home], left[home] + dice - shown, *left[home + 1 :])
            key = count + shown, left
            joined[key] = joined.get(key, 0) + ways * factor
    return joined


def _together(each: list[_Deals]) -> Iterator[tuple[tuple[int, ...], tuple[_Left, ...], int]]:
    """Every pool's deals at once: the counts, what is left, and the ways."""
    counts, lefts, ways = zip(*each, strict=True)
    return zip(product(*counts), product(*lefts), map(prod, product(*ways)), strict=True)


def pool_odds(
    step: Callable[..., State], start: State, *pools: str, seconds: float = 5.0
) -> dict[State, Fraction]:
    """The chance of each final state.

    From the highest face of any pool down, `step(state, face, *counts)` gives the next state. It
    gets how many dice of each pool show that face, even if none does.
    """
    if not pools:
        raise UnreadableError('There is no pool: give at least one, such as "5d10".')
    budget = Budget(seconds, "use fewer dice, or keep less in the state")
    dice = [_dice_in(text) for text in pools]
    budget.spend(sum(each.sides for pool in dice for each in pool) * 20 * FACE_PRICE)
    bits = sum(each.size * log2(each.sides) for pool in dice for each in pool)
    price = _STEP_PRICE + product_price(bits / 2, bits / 2)
    sorting = [_Pool(pool) for pool in dice]
    now = {tuple(pool.whole for pool in sorting): {start: 1}}
    for face in sorted({face for pool in sorting for kind in pool.kinds for face in kind})[::-1]:
        dealers = [pool.dealer(face, budget) for pool in sorting]
        work = []
        for left, states in now.items():
            each = [deals(own) for deals, own in zip(dealers, left, strict=True)]
            budget.spend(
                prod(len(ways) for _, _, ways in each) * (_DEAL_PRICE + len(states) * price)
            )
            work.append((each, states))
        now = _after(step, face, work)
    (final,) = now.values()
    total = sum(final.values())
    return {state: Fraction(ways, total) for state, ways in final.items()}


def _after(
    step: Callable[..., State], face: int, work: list[tuple[list[_Deals], dict[State, int]]]
) -> dict[tuple[_Left, ...], dict[State, int]]:
    after: dict[tuple[_Left, ...], dict[State, int]] = {}
    # The same state meets the same counts again and again, with other dice left.
    stepped: dict[tuple[int, ...], _Stepped] = {}
    for each, states in work:
        pairs = list(states.items())
        for counts, left, factor in _together(each):
            if (nexts := stepped.get(counts)) is None:
                nexts = stepped[counts] = _Stepped(step, (face, *counts))
            if (found := after.get(left)) is None:
                found = after[left] = {}
            get = found.get
            for state, ways in pairs:
                state = nexts[state]
                found[state] = get(state, 0) + ways * factor
    return after


class _Stepped(dict[Any, Any]):
    __slots__ = ("rest", "step")

    def __init__(self, step: Callable[..., Any], rest: tuple[int, ...]) -> None:
        self.step, self.rest = step, rest

    def __missing__(self, state: Any) -> Any:
        found = self[state] = self.step(state, *self.rest)
        return found

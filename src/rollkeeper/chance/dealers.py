"""Dealing hands to a rule: in every order, or once for all the orders that it treats alike."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, product, repeat
from math import comb, factorial, prod
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar

from rollkeeper.dice import Dice, RandomDice

T = TypeVar("T")
Hand: TypeAlias = tuple[int, ...]
Hands: TypeAlias = tuple[Hand, ...]
Groups: TypeAlias = Sequence[Sequence[int]]
"""The places of a hand. Within a group, the order of the faces does not matter."""
_MANY = 10**30
_SHUFFLES = 210


class Need(NamedTuple):
    """The dice that a rule asks for next."""

    size: int
    sides: int


# These are no Exceptions, so that a rule's own `except` cannot swallow them.
class _Stop(BaseException):
    pass


class PlacesRead(BaseException):
    """The groups have changed, so the work starts again."""


class OrderMatters(BaseException):
    """A rule told two orders apart, in a way that could not be watched."""


def _sorted_hands(count: int, sides: int) -> Iterator[tuple[Hand, int]]:
    every_order = factorial(count)
    for hand in combinations_with_replacement(range(1, sides + 1), count):
        repeats = run = 1
        for place in range(1, count):
            run = run + 1 if hand[place] == hand[place - 1] else 1
            repeats *= run
        yield hand, every_order // repeats


def hands_of(groups: Groups, sides: int) -> Iterator[tuple[Hand, int]]:
    """Each hand that is sorted within its groups, with the number of orders that it stands for."""
    places = list(chain(*groups))
    if len(groups) == len(places):
        return zip(product(range(1, sides + 1), repeat=len(places)), repeat(1))
    if len(groups) == 1:
        return _sorted_hands(len(places), sides)
    sources = sorted(range(len(places)), key=places.__getitem__)

    def joined(parts: Sequence[tuple[Hand, int]]) -> tuple[Hand, int]:
        faces = [face for hand, _ in parts for face in hand]
        return tuple(map(faces.__getitem__, sources)), prod(orders for _, orders in parts)

    return map(joined, product(*(_sorted_hands(len(group), sides) for group in groups)))


def hand_count(groups: Groups, sides: int) -> int:
    # Past 40 of both there are more hands than any budget allows, and counting them is slow.
    counts = (comb(len(g) + sides - 1, min(len(g), sides - 1, 40)) for g in groups[:100])
    return min(prod(counts), _MANY)


class Dealer:
    """Tells every die apart, which is right for any rule. It is also the rule's dice source."""

    def __init__(self) -> None:
        self._hands: Iterator[Hand] = iter(())

    def groups(self, count: int, sides: int) -> Groups:
        return [(place,) for place in range(count)]

    def run(self, rule: Callable[[Dice], T], hands: Hands) -> T | Need:
        self._hands = iter(hands)
        try:
            return rule(self)
        except _Stop as stop:
            return Need(*stop.args)

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        if count < 1 or sides < 1:
            return RandomDice().roll(count, sides, purpose)
        if (hand := next(self._hands, None)) is None:
            raise _Stop(count, sides)
        return [*hand]


class SortedDealer(Dealer):
    def groups(self, count: int, sides: int) -> Groups:
        return [range(count)]


class _WatchedHand(list[int]):
    """Reports each place that is read by its number, until the rule sorts it."""

    __slots__ = ("read",)
    read: Callable[[Sequence[int]], None] | None

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        found = super().__getitem__(index)
        if self.read:
            places = range(len(self))[index]
            self.read(places if isinstance(places, range) else (places,))
        return found

    def __eq__(self, other: object) -> bool:
        return [self[place] for place in range(len(self))] == other

    def sort(self, **how: Any) -> None:
        self.read = None
        super().sort(**how)


class WatchingDealer(Dealer):
    """Tells apart the places that a rule reads by number. It tests that the rest are alike.

    A loop over a hand cannot be watched, so each hand is also run backwards and shuffled.
    """

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._most_tries = int(8 * seconds)
        self._groups: dict[Need, Groups] = {}
        self._read: set[tuple[Need, Sequence[int]]] = set()
        self._orders: dict[Need, list[list[int]]] = {}
        self._dealt: list[Need] = []
        self._runs = 0

    def groups(self, count: int, sides: int) -> Groups:
        return self._groups.get(Need(count, sides), [range(count)])

    def _split(self, need: Need, places: Sequence[int]) -> None:
        if (need, places) in self._read:
            return
        self._read.add((need, places))
        old = self.groups(*need)
        halves = ([n for n in group if (n in places) == side] for group in old for side in (0, 1))
        if len(groups := [half for half in halves if half]) > len(old):
            self._groups[need] = groups
            self._orders.pop(need, None)
            raise PlacesRead

    def _other_orders(self, need: Need) -> list[list[int]]:
        """For each, the place that every face comes from. The first is backwards."""
        if need not in self._orders:
            groups, chooser = self.groups(*need), random.Random(0)
            shuffled = ([chooser.sample(g, len(g)) for g in groups] for _ in range(_SHUFFLES))
            moves = (
                dict(zip(chain(*groups), chain(*each), strict=True))
                for each in ([list(g)[::-1] for g in groups], *shuffled)
            )
            self._orders[need] = [[move[n] for n in range(need.size)] for move in moves]
        return self._orders[need]

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        hand = _WatchedHand(super().roll(count, sides, purpose))
        hand.read = None
        if count:
            self._dealt.append(need := Need(count, sides))
            hand.read = lambda places: self._split(need, places)
        return hand

    def run(self, rule: Callable[[Dice], T], hands: Hands) -> T | Need:
        self._dealt.clear()
        result = super().run(rule, hands)
        dealt, self._runs = self._dealt[:], self._runs + 1
        if any(len(hand) > 1 for hand in hands):
            # The fewer the hands, the more orders each has to be tried in.
            tries = max(1, self._most_tries - self._runs // 100)
            for turn in (0, *range(self._runs * tries + 1, (self._runs + 1) * tries + 1)):
                others = []
                for number, (hand, need) in enumerate(zip(hands, dealt, strict=False)):
                    orders = self._other_orders(need)
                    order = orders[turn * (number + 1) % len(orders)]
                    others.append(tuple(map(hand.__getitem__, order)))
                if super().run(rule, tuple(others)) != result:
                    raise OrderMatters
        return result

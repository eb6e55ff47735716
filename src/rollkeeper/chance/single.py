"""What the modifiers that treat each die alone do to the odds of one die."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd, log2

from rollkeeper.chance.budget import FACE_PRICE, Budget, step_price
from rollkeeper.chance.sums import convolved
from rollkeeper.chance.weights import Weights, mapped, merged, mixed, scaled, shares, split
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.syntax import Clamp, Explode, Keep, Modifier, Reroll


def stays_one_die(modifier: Modifier) -> bool:
    if isinstance(modifier, Explode):
        return modifier.compounds
    return not isinstance(modifier, Keep)


class SingleDie:
    """Follows one die through modifiers that hold at most one explosion and no keep by rank."""

    __slots__ = ("budget", "depth", "fresh", "score")

    def __init__(
        self, values: Sequence[int], score: Callable[[int], int] | None, depth: int, budget: Budget
    ) -> None:
        budget.spend(len(values) * FACE_PRICE)
        self.fresh = dict.fromkeys(values, 1) if type(values) is range else dict(Counter(values))
        self.score = score
        self.depth = depth
        self.budget = budget

    def values(self, die: Weights, modifiers: Sequence[Modifier]) -> tuple[Weights, Number]:
        """What a die is worth after modifiers that leave it one die, and its chance to be uncut."""
        uncut: Number = 1
        for modifier in modifiers:
            self.budget.spend(len(die) * FACE_PRICE)
            if isinstance(modifier, Clamp):
                die = mapped(die, modifier.apply)
            elif isinstance(modifier, Reroll):
                die = self._rerolled(die, modifier)
            elif isinstance(modifier, Explode) and any(map(fits := modifier.target.fits, die)):
                uncut = self.uncut(die, modifier)
                first, extra = split(die, fits), self.extra(modifier)
                die = self._chained(first, first if extra is die else split(extra, fits), modifier)
        return die, uncut

    def scores(self, die: Weights, modifiers: Sequence[Modifier]) -> tuple[Weights, Number]:
        """What a die adds to the total, with all the dice that it brings in."""
        uncut: Number = 1
        for place, modifier in enumerate(modifiers):
            # Where nothing looks at the extra dice, they add up as if they were one.
            if stays_one_die(modifier) or self._only_adds(modifier, len(modifiers) - place):
                die, chance = self.values(die, (modifier,))
                uncut *= chance
                continue
            self.budget.spend(len(die) * FACE_PRICE)
            rest = modifiers[place + 1 :]
            if isinstance(modifier, Explode):
                return self._exploded(die, modifier, rest), self.uncut(die, modifier)
            if isinstance(modifier, Keep) and modifier.target:
                stay, go = split(die, modifier.target.fits)[:: 1 if modifier.keeps else -1]
                if not stay:
                    return {0: 1}, uncut
                kept, chance = self.scores(stay, rest)
                ways, others = sum(stay.values()), sum(go.values())
                uncut *= Fraction(ways * chance + others, ways + others)
                return mixed([(ways, kept), (others, {0: 1})]), uncut
        if self.score:
            self.budget.spend(len(die) * FACE_PRICE)
            return mapped(die, self.score), uncut
        return die, uncut

    def extra(self, explode: Explode) -> Weights:
        """A die that an explosion brings in."""
        if explode.once:
            # For the others, `uncut` has paid for the pass that the caller is about to make.
            self.budget.spend(len(self.fresh) * FACE_PRICE)
        return self.values(self.fresh, explode.rerolls)[0]

    def uncut(self, die: Weights, explode: Explode) -> Number:
        """The chance that a die has stopped exploding by the depth."""
        fits = explode.target.fits
        hot = sum(ways for value, ways in die.items() if fits(value))
        if explode.once or not hot:
            return 1
        self.budget.spend(len(self.fresh) * FACE_PRICE)
        extra = self.extra(explode)
        again = sum(ways for value, ways in extra.items() if fits(value))
        every = sum(die.values()) * sum(extra.values()) ** self.depth
        return Fraction(every - hot * again**self.depth, every)

    def _only_adds(self, modifier: Modifier, left: int) -> bool:
        return isinstance(modifier, Explode) and left == 1 and not (self.score or modifier.penalty)

    def _rerolled(self, die: Weights, reroll: Reroll) -> Weights:
        again, stay = split(die, reroll.target.fits)
        if not again:
            return die
        self.budget.spend(len(self.fresh) * FACE_PRICE)
        fresh = self.fresh if reroll.once else split(self.fresh, reroll.target.fits)[1]
        if not reroll.once and die == self.fresh:
            return fresh
        rerolled = sum(again.values())
        common = gcd(rerolled, faces := sum(fresh.values()))
        found, factor = scaled(fresh, rerolled // common), faces // common
        for value, ways in stay.items():
            found[value] = found.get(value, 0) + ways * factor
        return found

    def _exploded(self, die: Weights, explode: Explode, rest: Sequence[Modifier]) -> Weights:
        """Each extra die is scored alone, so the chain adds up scores and not values."""

        def scored(source: Weights, penalty: int) -> tuple[Weights, Weights]:
            parts = []
            for part in split(source, explode.target.fits):
                lowered = {value - penalty: ways for value, ways in part.items()}
                parts.append((sum(part.values()), self.scores(lowered, rest)[0] if part else {}))
            hot_share, cold_share = shares(parts)
            return scaled(parts[0][1], hot_share), scaled(parts[1][1], cold_share)

        first = scored(die, 0)
        if not first[0]:
            return first[1]
        extra = self.extra(explode)
        same = die == extra and not explode.penalty
        return self._chained(first, first if same else scored(extra, explode.penalty), explode)

    def _chained(
        self, first: tuple[Weights, Weights], extra: tuple[Weights, Weights], explode: Explode
    ) -> Weights:
        """Each pair is the faces that explode and the others. `going` has exploded every time."""
        times = 1 if explode.once else self.depth
        if not times or not first[0]:
            return merged(first)
        (hot, cold), last = extra, merged(extra)
        ways = sum(last.values())
        self.budget.spend(times * len(last) * (300 + times * step_price(times * log2(ways))))
        going, found = first[0], scaled(first[1], ways**times)
        for left in range(times - 1, -1, -1):
            ending = cold if left else last
            if len(going) == len(hot) == 1:  # the usual die, where each link is only a shift
                ((start, factor),), ((step, again),) = going.items(), hot.items()
                going = {start + step: factor * again}
            else:
                start, factor, ending = 0, 1, convolved(going, ending, self.budget)
                going = convolved(going, hot, self.budget) if left else {}
            factor *= ways**left
            for value, each in ending.items():
                found[start + value] = found.get(start + value, 0) + factor * each
        return found

"""Exact odds of an attack, by algebra because 10d100 has too many hands to enumerate.

A hand is one way for the attack dice to fall. This reimplements `rules.strike`, and a property
test checks that the two agree.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from rollkeeper.chance import Distribution
from rollkeeper.dice import Dice
from rollkeeper.dice.hit_chart import best_face, hit_chart
from rollkeeper.errors import LimitError
from rollkeeper.games.arc.house_rules import STANDARD, ArcRules
from rollkeeper.games.arc.strikes.damage_dice import DamageOdds, damage_odds
from rollkeeper.games.arc.strikes.rules import (
    FEWEST_SIDES,
    OUTCOMES,
    Attack,
    Strike,
    blow_in,
    highest_feeble_face,
    is_perfect,
    is_upper_quarter,
    overwhelming_face,
    read_dodge,
    strike,
)
from rollkeeper.games.blows.rules import blow_damage
from rollkeeper.games.criticals import severity_rules
from rollkeeper.plugin.values import frozen

_WORK_A_SECOND = 1.2e11
"""Units of `seconds_for`'s work done in a second. benchmarks/strike.py checks the fit."""
_FACE_WORK, _TERM_WORK = 5e6, 2e5


@frozen
class StrikeOdds:
    outcomes: dict[str, Fraction]
    bands: dict[str, Fraction]
    """The chance, before the attack is rolled, of a critical hit in each severity band."""
    damage: Distribution


class _Hands:
    """Counts hands by the hits they score.

    The counts are polynomial coefficients packed into one integer, `bytes` bytes each.
    """

    def __init__(self, attack: Attack, rules: ArcRules) -> None:
        self.bytes: int = (attack.sides**attack.count * attack.target_sides).bit_length() // 8 + 1
        chart = hit_chart(rules.hit_chart)
        self._up_to = [0]
        for face in range(1, attack.sides + 1):
            self._up_to.append(self._up_to[-1] + (1 << 8 * self.bytes * chart(face)))

    def between(self, low: int, high: int, count: int) -> int:
        """The hands of `count` dice that all show `low` to `high`."""
        die = self._up_to[high] - self._up_to[low - 1] if low <= high else 0
        return int(die**count)

    def scoreless(self, packed: int) -> int:
        return packed & ((1 << 8 * self.bytes) - 1)

    def unpack(self, packed: int) -> Iterator[tuple[int, int]]:
        raw = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        for hits, start in enumerate(range(0, len(raw), self.bytes)):
            if ways := int.from_bytes(raw[start : start + self.bytes], "little"):
                yield hits, ways


def _dodges(attack: Attack, highest: int, rules: ArcRules) -> tuple[int, int, int]:
    """How many dodge faces are a 1, fail without being a 1, and are a perfect dodge."""
    sides = attack.target_sides
    if attack.no_dodge or not rules.dodges:
        return 0, sides, 0
    # Every face from some point up dodges.
    fails = bisect_left(
        range(2, sides + 1), True, key=lambda face: read_dodge(face, sides, highest, rules).dodged
    )
    return 1, fails, is_perfect(read_dodge(sides, sides, highest, rules), sides)


class _Tally:
    """Counts failed attacks in `outcomes`, and those that land in `landed`."""

    def __init__(self, attack: Attack, rules: ArcRules) -> None:
        self.attack, self.rules = attack, rules
        self.hands = _Hands(attack, rules)
        self.outcomes: Counter[str] = Counter()
        self.landed: Counter[tuple[int, bool, bool]] = Counter()
        """Packed hands, keyed by (top faces, the dodge was a 1, every die was high)."""
        self._count()

    def _count(self) -> None:
        attack, hands = self.attack, self.hands
        count, sides = attack.count, attack.sides
        floor = overwhelming_face(attack.target_sides)
        below = high_below = 0
        for highest in range(1, sides + 1):
            up_to = hands.between(1, highest, count)
            high_up_to = hands.between(floor, highest, count)
            dodges = _dodges(attack, highest, self.rules)
            self._count_failures(highest, dodges)
            if highest < sides:
                self._land(0, up_to - below, high_up_to - high_below, dodges)
            below, high_below = up_to, high_up_to
        for tops in range(1, count + 1):
            top = comb(count, tops) * hands.between(sides, sides, tops)
            every = top * hands.between(1, sides - 1, count - tops)
            high = top * hands.between(floor, sides - 1, count - tops) if floor <= sides else 0
            self._land(tops, every, high, dodges)

    def landings(self) -> Iterator[tuple[int, int, int, int]]:
        """The ways to land, as (hits, conditions for a critical hit, top faces, ways)."""
        attack, counted = self.attack, severity_rules.has_criticals(self.rules)
        for (tops, dodged_one, all_high), packed in self.landed.items():
            for hits, ways in self.hands.unpack(packed):
                high = all_high and is_upper_quarter(hits, attack.count, attack.sides, self.rules)
                yield hits, counted * (dodged_one + (tops > 0) + high), tops, ways

    def fumbles(self) -> dict[int, int]:
        """The critical misses by their hits, which a stray attack goes on to deal."""
        attack, packed, below, clean_below = self.attack, 0, 0, 0
        for highest in range(1, attack.sides + 1) if self.outcomes["fumble"] else ():
            every, clean = (self.hands.between(low, highest, attack.count) for low in (1, 2))
            ones, fails, perfect = _dodges(attack, highest, self.rules)
            dodged = attack.target_sides - ones - fails
            packed += (every - below) * dodged - (clean - clean_below) * (dodged - perfect)
            below, clean_below = every, clean
        scoring = {hits: ways for hits, ways in self.hands.unpack(packed) if hits}
        return scoring | {0: self.outcomes["fumble"] - sum(scoring.values())}

    def _land(self, tops: int, every: int, high: int, dodges: tuple[int, int, int]) -> None:
        for all_high, packed in ((True, high), (False, every - high)):
            if not self.attack.forces_dodge:
                packed -= self.hands.scoreless(packed)
            self.landed[tops, True, all_high] += packed * dodges[0]
            self.landed[tops, False, all_high] += packed * dodges[1]

    def _count_failures(self, highest: int, dodges: tuple[int, int, int]) -> None:
        attack, hands, count = self.attack, self.hands, self.attack.count

        def ways(low: int) -> tuple[int, int]:
            """Count (threatening, harmless) hands with this highest die and none under `low`."""
            every = max(0, highest - low + 1) ** count - max(0, highest - low) ** count
            if attack.forces_dodge:
                return every, 0
            now, before = (
                hands.scoreless(hands.between(low, top, 1)) for top in (highest, highest - 1)
            )
            harmless = now**count - before**count
            return every - harmless, harmless

        (threats, harmless), (clean_threats, clean_harmless) = ways(1), ways(2)
        ones, fails, perfect = dodges
        dodged = attack.target_sides - ones - fails
        feeble = count > 1 and highest <= highest_feeble_face(attack.sides)
        if not severity_rules.has_criticals(self.rules):
            clean_threats, clean_harmless, perfect, feeble = threats, harmless, 0, False
        misses = 0 if feeble else clean_harmless * attack.target_sides
        clean_dodges = clean_threats * (dodged - perfect)
        self.outcomes["miss"] += misses
        self.outcomes["dodged"] += clean_dodges
        self.outcomes["fumble"] += harmless * attack.target_sides - misses
        self.outcomes["fumble"] += threats * dodged - clean_dodges


def seconds_for(attack: Attack, rules: ArcRules = STANDARD) -> float:
    """About how long the odds will take, judged from the size of the pool alone."""
    terms = attack.count * best_face(rules.hit_chart, attack.sides) + 1
    bits = terms * (attack.count + 1) * attack.sides.bit_length()
    # Each highest face and each number of top faces costs a few of Karatsuba's multiplications.
    powers: float = (attack.sides + 2 * attack.count) * bits**1.585
    loops = _FACE_WORK * attack.sides + _TERM_WORK * terms * attack.count
    return (powers + loops) / _WORK_A_SECOND


def _refuse_if_slow(attack: Attack, rules: ArcRules, seconds: float) -> None:
    if seconds_for(attack, rules) > seconds:
        raise LimitError(
            f"Exact odds for {attack.count}d{attack.sides} would pass the limit of about "
            f"{seconds:g} seconds of work: use fewer dice or sides."
        )


def _shares(ways: Mapping[str, int], order: Iterable[str], total: int) -> dict[str, Fraction]:
    return {key: Fraction(ways[key], total) for key in order if ways.get(key)}


def _damage(
    attack: Attack, landed: Mapping[int, Counter[int]], failed: int, own: DamageOdds | None
) -> Distribution:
    """The damage distribution. `landed[multiplier][hits]` is a number of ways."""
    blow, scale = blow_in(attack), own.total if own else 1
    damage = Counter({0: failed * scale})
    for times, by_hits in landed.items():
        bases: Mapping[int, int] = by_hits
        if own:
            lands = by_hits.total()
            bases = {amount: ways * lands for amount, ways in own.ways.items()}
            damage[0] += own.misfires * lands
        for base, ways in bases.items():
            damage[blow_damage(blow, base + attack.bonus, times)] += ways
    cut_off = own.cut_off * (1 - Fraction(failed * scale, damage.total())) if own else Fraction(0)
    return Distribution(damage, cut_off=cut_off)


def strike_odds(attack: Attack, rules: ArcRules = STANDARD, *, seconds: float = 5) -> StrikeOdds:
    """The chance of each outcome, severity band and amount of damage."""
    _refuse_if_slow(attack, rules, seconds)
    own = damage_odds(attack.damage, rules, seconds) if attack.damage else None
    tally, blow = _Tally(attack, rules), blow_in(attack)
    outcomes = tally.outcomes
    # Scale every count by the severity d100's faces, rolled or not, to share one denominator.
    failed, landed = 100 * outcomes.total(), defaultdict[int, Counter[int]](Counter)
    criticals: dict[int, Counter[int]] = {}
    bonus_for = cache(lambda *held: sum(severity_rules.modifiers(blow, *held).values()))
    for hits, held, tops, ways in tally.landings():
        outcomes["critical" if held else "hit"] += ways
        if held:
            criticals.setdefault(bonus_for(held, tops), Counter())[hits] += ways
        else:
            landed[1][hits] += 100 * ways
    # A misfire has no severity.
    fires, of = (own.total - own.misfires, own.total) if own else (1, 1)
    bands: Counter[str] = Counter()
    for bonus, by_hits in criticals.items():
        rolls = [
            face + bonus if severity_rules.has_severity(rules) else None for face in range(1, 101)
        ]
        for name, faces in Counter(severity_rules.band(r) for r in rolls if r is not None).items():
            bands[name] += faces * fires * by_hits.total()
        for times, faces in Counter(
            severity_rules.multiplier(blow, True, r) for r in rolls
        ).items():
            for hits, ways in by_hits.items():
                landed[times][hits] += faces * ways
    total = outcomes.total()
    return StrikeOdds(
        _shares(outcomes, OUTCOMES, total),
        _shares(bands, (name for _, name in severity_rules.BANDS), 100 * of * total),
        _damage(attack, landed, failed, own),
    )


@lru_cache(maxsize=256)
def _gists(attack: Attack, rules: ArcRules) -> Sequence[tuple[Strike, int]]:
    tally, found = _Tally(attack, rules), Counter[tuple[str, int, int, int]]()
    found["miss", 0, 0, 0] = tally.outcomes["miss"] + tally.outcomes["dodged"]
    for hits, ways in tally.fumbles().items():
        found["fumble", hits, 0, 0] = ways
    for hits, held, tops, ways in tally.landings():
        found["critical" if held else "hit", hits, held, tops * bool(held)] += ways
    return [
        (Strike(outcome, (), hits, None, tops, (1, 2, 3)[:held], ()), ways)
        for (outcome, hits, held, tops), ways in found.items()
        if ways
    ]


@frozen
class StrikeRule:
    """`rules.strike` for one attack, with the odds that spare a forecast from rolling it."""

    attack: Attack
    rules: ArcRules

    def __call__(self, dice: Dice) -> Strike:
        return strike(dice, self.attack, self.rules)

    def gists(self, seconds: float) -> Sequence[tuple[Strike, int]]:
        """A strike for each gist that one can have, with the number of ways to it."""
        _refuse_if_slow(plan := self.attack, self.rules, seconds)
        only_dice = Attack(
            plan.count, plan.sides, plan.target_sides,
            forces_dodge=plan.forces_dodge, no_dodge=plan.no_dodge,
        )  # fmt: skip
        return _gists(only_dice, self.rules)


def cast_odds(count: int, sides: int, rules: ArcRules, seconds: float = 5) -> dict[str, Fraction]:
    """A non-attack spell is an attack that nobody dodges."""
    attack = Attack(count, sides, FEWEST_SIDES, no_dodge=True)
    _refuse_if_slow(attack, rules, seconds)
    tally = _Tally(attack, rules)
    outcomes = tally.outcomes
    for (tops, _, _), packed in tally.landed.items():
        for hits, ways in tally.hands.unpack(packed):
            high = tops or is_upper_quarter(hits, count, sides, rules)
            critical = high and severity_rules.has_criticals(rules)
            outcomes["critical" if critical else "hit"] += ways
    return _shares(outcomes, OUTCOMES, outcomes.total())

"""Odds put into an answer: exact fractions for programs, and bars and a sentence for people."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from rollkeeper.chance import Distribution
from rollkeeper.engine.scene.answer import Answer, Bars, decimal, percent
from rollkeeper.model.codec import Json

K = TypeVar("K")
_MOST_BARS = 40
_FAINT = Fraction(1, 20_000)


def fraction(value: Fraction) -> str:
    """As str(Fraction) writes it, but past the digits at which Python's str(int) gives up."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) < 2000:
        return str(value)
    whole = str(Decimal(value.numerator))
    return whole if value.denominator == 1 else f"{whole}/{Decimal(value.denominator)}"


def rounded(value: Fraction) -> str:
    """Format for people, even if it is too large for a float."""
    return decimal(value) if abs(value) < 10**12 else f"{round(value):,}"


def fractions(chances: Mapping[K, Fraction]) -> dict[str, str]:
    return {str(key): fraction(chance) for key, chance in chances.items() if chance}


def chance_of(chances: Mapping[str, Fraction], outcomes: Sequence[str]) -> Fraction:
    return sum((chances[outcome] for outcome in outcomes if outcome in chances), Fraction(0))


def of_outcomes(title: str, chances: Mapping[str, Fraction], order: Sequence[str] = ()) -> Answer:
    ranked = {key: chances[key] for key in (*order, *chances) if chances.get(key)}
    said = ", ".join(f"{key} {percent(chance)}" for key, chance in ranked.items())
    return Answer((f"{title}: {said}.",), {"odds": fractions(ranked)}, (Bars("", ranked),))


def number_bars(title: str, chances: Mapping[int, Fraction]) -> Bars:
    labelled = {str(number): chance for number, chance in chances.items()}
    return Bars(title, labelled, tuple((number, number) for number in chances))


def of_how_many(title: str, chances: Iterable[Fraction], lines: Sequence[str]) -> Answer:
    """How many of some independent things happen, given the chance of each."""
    counts = {0: Fraction(1)}
    for chance in chances:
        after: dict[int, Fraction] = defaultdict(Fraction)
        for count, so_far in counts.items():
            after[count] += so_far * (1 - chance)
            after[count + 1] += so_far * chance
        counts = after
    return Answer(tuple(lines), {"odds": fractions(counts)}, (number_bars(title, counts),))


def bars(title: str, odds: Distribution) -> Bars:
    """A bar for each total. Many totals are grouped into ranges, with the unlikely tails merged."""
    total = sum(odds.weights.values())
    low, high = odds.lowest, odds.highest
    if len(odds.weights) <= _MOST_BARS:
        return number_bars(title, {n: Fraction(ways, total) for n, ways in odds.weights.items()})
    inner_low, inner_high = odds.percentile(100 * _FAINT), odds.percentile(100 - 100 * _FAINT)
    width = -(-(inner_high - inner_low + 1) // (_MOST_BARS - 10))
    last = (inner_high - inner_low) // width
    ranges: dict[int, int] = {}
    for value, ways in odds.weights.items():
        index = min(last, max(0, (value - inner_low) // width))
        ranges[index] = ranges.get(index, 0) + ways

    def span(index: int) -> tuple[int, int]:
        start = inner_low + index * width if index else low
        end = inner_low + (index + 1) * width - 1 if index < last else high
        return start, end

    spans = tuple(map(span, ranges))
    labels = (str(start) if start == end else f"{start} to {end}" for start, end in spans)
    shares = (Fraction(ways, total) for ways in ranges.values())
    return Bars(title, dict(zip(labels, shares, strict=True)), spans)


def caveat(odds: Distribution) -> tuple[str, ...]:
    if odds.trials:
        return (
            f"This is a simulation of {odds.trials:,} trials, not exact: with 95% confidence each "
            f"chance is within {odds.error:.2%}, and the mean within {odds.mean_error:.2g}.",
        )
    if odds.exact:
        return ()
    # A float would round a deep explosion's chance to nothing.
    chance = Decimal(odds.cut_off.numerator) / odds.cut_off.denominator
    return (f"Not exact: explosions were cut off, with a chance of {chance:.2g}.",)


def of_totals(title: str, odds: Distribution) -> Answer:
    line = f"{title}: {odds.lowest} to {odds.highest}, mean {rounded(odds.mean)}."
    # Many totals share a weight, and reducing a fraction costs more than finding the odds did.
    every = sum(odds.weights.values())
    written = {ways: fraction(Fraction(ways, every)) for ways in set(odds.weights.values())}
    chances = {str(total): written[ways] for total, ways in odds.weights.items()}
    result: Json = {"odds": chances, "mean": fraction(odds.mean)}
    if odds.trials:
        result |= {"simulated": True, "trials": odds.trials, "error": odds.error}
    elif not odds.exact:
        result["cut_off"] = fraction(odds.cut_off)
    return Answer((line, *caveat(odds)), result, (bars("", odds),))

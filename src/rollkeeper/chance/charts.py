"""Labelled distributions as an SVG chart or as CSV text."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from html import escape
from itertools import chain
from typing import Protocol

from rollkeeper.chance.weights import Weights
from rollkeeper.errors import IllegalError
from rollkeeper.spreadsheet import as_csv

__all__ = ["csv_text", "svg_chart"]

_WIDTH, _LEFT, _RIGHT, _PLOT_HEIGHT, _LINE = 720, 64, 24, 280, 20
_PLOT_WIDTH = _WIDTH - _LEFT - _RIGHT
_MOST_BARS = 120
_MOST_TICKS = 12
_LONGEST_LABEL = 48
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")


class Charted(Protocol):
    """What a chart reads of a Distribution, which draws itself with one."""

    weights: Weights
    cut_off: Fraction
    trials: int | None

    @property
    def error(self) -> float: ...


def csv_text(odds: Mapping[str, Charted]) -> str:
    """A row for each total, and a column of chances from 0 to 1 for each label."""
    _check(odds)
    header = ["total", *(_plain(label) + _caveat(odds[label]) for label in odds)]
    columns = [(each.weights, sum(each.weights.values())) for each in odds.values()]
    totals = sorted({total for weights, _ in columns for total in weights})
    rows = (
        [total, *(weights.get(total, 0) / ways for weights, ways in columns)] for total in totals
    )
    return as_csv(chain([header], rows), "\n")


def svg_chart(odds: Mapping[str, Charted]) -> str:
    """A bar chart that stands alone. Totals are gathered into ranges when there are many."""
    _check(odds)
    low = min(min(each.weights) for each in odds.values())
    span = max(max(each.weights) for each in odds.values()) - low + 1
    step = -(-span // max(_MOST_BARS // len(odds), 10))
    series = [_shares(each, low, step, -(-span // step)) for each in odds.values()]
    peak = max(map(max, series))
    floor = _LINE * (len(odds) + 1) + _PLOT_HEIGHT
    height = floor + 2 * _LINE + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" font-family="sans-serif" font-size="12">',
        f"<title>Odds of {escape(', '.join(map(_plain, odds)))}</title>",
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        *_legend(odds),
        *_chance_axis(peak, floor),
        *_total_axis(low, step, len(series[0]), floor),
        *_bars(series, peak, floor),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _check(odds: Mapping[str, Charted]) -> None:
    if not odds:
        raise IllegalError("There are no odds to show: give at least one distribution.")


def _plain(label: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(each if each.isprintable() else " " for each in label).strip()


def _caveat(odds: Charted) -> str:
    if odds.trials:
        return f" (simulated, {odds.trials:,} trials, ±{odds.error:.2%})"
    chance = Decimal(odds.cut_off.numerator) / odds.cut_off.denominator
    return f" (explosions cut off, chance {chance:.2g})" if chance else ""


def _short(number: int) -> str:
    return str(number) if abs(number) < 10**8 else f"{Decimal(number):.2e}"


def _shares(odds: Charted, low: int, step: int, bars: int) -> list[float]:
    gathered = [0] * bars
    for total, ways in odds.weights.items():
        gathered[(total - low) // step] += ways
    every = sum(gathered)
    return [ways / every for ways in gathered]


def _text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _legend(odds: Mapping[str, Charted]) -> Iterator[str]:
    for place, (label, each) in enumerate(odds.items()):
        y, words = _LINE * (place + 1), _plain(label)
        if len(words) > _LONGEST_LABEL:
            words = words[: _LONGEST_LABEL - 1] + "…"
        colour = _COLOURS[place % len(_COLOURS)]
        yield f'<rect x="{_LEFT}" y="{y - 10}" width="12" height="12" fill="{colour}"/>'
        yield _text(_LEFT + 18, y, "start", words + _caveat(each))


def _chance_axis(peak: float, floor: int) -> Iterator[str]:
    for quarter in range(5):
        y = floor - _PLOT_HEIGHT * quarter / 4
        yield f'<path d="M{_LEFT} {y:.1f}h{_PLOT_WIDTH}" stroke="#ccc"/>'
        yield _text(_LEFT - 6, y + 4, "end", f"{25 * peak * quarter:.3g}%")


def _total_axis(low: int, step: int, bars: int, floor: int) -> Iterator[str]:
    for bar in range(0, bars, -(-bars // _MOST_TICKS)):
        x = _LEFT + _PLOT_WIDTH * (bar + 0.5) / bars
        yield _text(x, floor + _LINE, "middle", _short(low + bar * step))
    title = "Total" if step == 1 else f"Total, in ranges of {_short(step)} from the number shown"
    yield _text(_LEFT + _PLOT_WIDTH / 2, floor + 2 * _LINE, "middle", title)


def _bars(series: list[list[float]], peak: float, floor: int) -> Iterator[str]:
    slot = _PLOT_WIDTH / len(series[0])
    width = 0.8 * slot / len(series)
    for place, shares in enumerate(series):
        yield f'<g fill="{_COLOURS[place % len(_COLOURS)]}">'
        for bar, share in enumerate(shares):
            if share:
                x, height = _LEFT + slot * (bar + 0.1) + width * place, _PLOT_HEIGHT * share / peak
                yield (
                    f'<rect x="{x:.2f}" y="{floor - height:.2f}" width="{width:.2f}" '
                    f'height="{height:.2f}"><title>{share:.2%}</title></rect>'
                )
        yield "</g>"

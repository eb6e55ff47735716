"""The odds of totals as a PNG, because Discord shows no SVG."""

import io
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from PIL import Image, ImageDraw, ImageFont

from rollkeeper.bot.limits import clip
from rollkeeper.engine.scene.answer import Bars, percent

# A phone shows it at less than half of this size, so the type is large.
_WIDTH, _LEFT, _RIGHT, _ABOVE, _BELOW, _TYPE = 800, 104, 28, 64, 48, 26
_PLOT = _WIDTH - _LEFT - _RIGHT
_MOST_SHARED = 100
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_INK, _RULE = "#1c1c1c", "#d0d0d0"


def _on_one_axis(charts: Sequence[Bars]) -> list[Mapping[str, Fraction]] | None:
    """The same totals for every chart, unless some are in ranges or they lie far apart."""
    spans = [span for bars in charts for span in bars.spans]
    known = [low for low, high in spans if low == high]
    if len(known) < len(spans) or max(known) - min(known) >= _MOST_SHARED:
        return None
    labels = [str(total) for total in range(min(known), max(known) + 1)]
    return [{label: bars.chances.get(label, Fraction(0)) for label in labels} for bars in charts]


def _plot(
    pen: ImageDraw.ImageDraw, chances: Mapping[str, Fraction], peak: Fraction, box: range, ink: str
) -> None:
    floor, slot = box.stop, _PLOT / len(chances)
    for share in (Fraction(0), Fraction(1, 2), Fraction(1)):
        y = floor - len(box) * float(share)
        pen.line((_LEFT, y, _LEFT + _PLOT, y), _RULE, 2)
        pen.text((_LEFT - 10, y), percent(peak * share), _INK, anchor="rm")
    ticks = list(chances)
    every = math.ceil((max(map(pen.textlength, ticks)) + 12) / slot)
    for place, (tick, chance) in enumerate(zip(ticks, chances.values(), strict=True)):
        middle = _LEFT + slot * (place + 0.5)
        if chance:
            top = floor - max(1.0, len(box) * float(chance / peak))
            pen.rectangle((middle - 0.42 * slot, top, middle + 0.42 * slot, floor), ink)
        if place % every == 0 and middle + pen.textlength(tick) / 2 <= _WIDTH:
            pen.text((middle, floor + 8), tick, _INK, anchor="ma")


def png(charts: Sequence[Bars], *, compared: bool) -> bytes:
    """A panel for each. Charts that are compared share their axes where they can."""
    shared = _on_one_axis(charts) if compared or len(charts) == 1 else None
    series = shared or [
        {str(low): chance for (low, _), chance in zip(b.spans, b.chances.values(), strict=True)}
        for b in charts
    ]
    plot = 320 if len(charts) == 1 else 160
    panel = _ABOVE + plot + _BELOW
    image = Image.new("RGB", (_WIDTH, panel * len(charts)), "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(_TYPE)
    for place, (bars, chances) in enumerate(zip(charts, series, strict=True)):
        top = panel * place
        ranged = " (in ranges)" if any(low < high for low, high in bars.spans) else ""
        pen.text((_LEFT, top + 16), clip(" ".join(bars.title.split()), 40) + ranged, _INK)
        peak = max(max(each.values()) for each in (shared or [chances])) or Fraction(1)
        box = range(top + _ABOVE, top + _ABOVE + plot)
        _plot(pen, chances, peak, box, _COLOURS[place % len(_COLOURS)])
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()

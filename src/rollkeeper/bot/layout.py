"""Answers and log entries as one message each, narrow enough for a phone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rollkeeper.bot import chart, limits, markup
from rollkeeper.bot.limits import clip, size
from rollkeeper.bot.markup import escape, unaddressed
from rollkeeper.bot.post import Button, File, Post
from rollkeeper.bot.slash import for_discord
from rollkeeper.engine.scene.answer import Answer, Bars, Entries, Grid, percent
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import TALK, Line
from rollkeeper.model.pictures import Tone
from rollkeeper.seats.entry_views import EntryView, entry_marks
from rollkeeper.text import printable

_PHONE = 32
"""Characters of fixed width that fit across one."""
_BAR, _TRACK, _LONGEST_LINE, _MOST_CHARTS = 10, 12, 700, 6
_ANSWER, _ENTRY = limits.BODY - 100, 1500
"""How much text shows. An entry gets less, because the whole channel has to scroll past it."""
_SHORTENED = "*Shortened. The whole of it is attached.*"


def _fenced(lines: list[str]) -> str:
    """Nothing can be escaped inside a fence, so a backtick gives way to its look-alike."""
    return "```\n" + unaddressed("\n".join(lines)).replace("`", "ˋ") + "\n```"


class _Part(NamedTuple):
    shown: str
    plain: str
    whole: bool = True


def _line(words: str, style: str = "") -> _Part:
    words = for_discord(words)
    # The end of a long roll is its total.
    short = words if len(words) <= _LONGEST_LINE else f"{words[:400]} … {words[-200:]}"
    return _Part(f"{style}{escape(short)}{style}" if words.strip() else "", words, short == words)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(max(map(len, rows)))]
    return ["  ".join(map(str.ljust, row, (min(w, 40) for w in widths))).rstrip() for row in rows]


def _grid(grid: Grid) -> Iterator[_Part]:
    """A table if it fits, and else a line for each row."""
    if grid.title:
        yield _line(grid.title, "**")
    if not grid.rows:
        return
    lines = _aligned([grid.headers, *grid.rows] if grid.headers else grid.rows)
    if max(map(len, lines)) <= _PHONE and len(lines) <= 40:
        yield _Part(_fenced(lines), "\n".join(lines))
        return
    if grid.headers:
        yield _Part("", lines.pop(0))
    for row, line in zip(grid.rows, lines, strict=True):
        headers = grid.headers or [""] * len(row)
        cells = [(header, cell) for header, cell in zip(headers, row, strict=False) if cell]
        # A row is known by its first cell that has a heading, such as a name after a turn's mark.
        lead = next((n for n, (header, _) in enumerate(cells) if header), 0) + 1
        lead = 1 if len(cells) == len(row) and len(row[0]) > 1 else lead
        name = _line(" ".join(cell for _, cell in cells[:lead]), "**")
        rest = _line(" · ".join(f"{h}: {cell}" if h else cell for h, cell in cells[lead:]))
        yield _Part(f"{name.shown} {rest.shown}".strip(), line, name.whole and rest.whole)


def _bars(bars: Bars) -> Iterator[_Part]:
    peak = max(bars.chances.values(), default=0) or 1
    rows = tuple(
        (label, percent(chance), "█" * round(_BAR * chance / peak))
        for label, chance in bars.chances.items()
    )
    return _grid(Grid(bars.title, (), rows))


def _told(view: EntryView) -> list[_Part]:
    def part(line: Line) -> _Part:
        if talk := markup.of_talk(line):
            return _Part(talk, line.text)
        text = f"{line.data.get('track', '')} {line.text}".lstrip()
        return _line(text, "**" if line.data.get("full") else "")

    return list(map(part, view.told))


def _marks(view: EntryView) -> list[str]:
    return [view.by, *entry_marks(view)]


def _log(views: Iterable[EntryView]) -> Iterator[_Part]:
    for view in views:
        text = _line(view.text, "~~" if view.undone or view.overruled else "")
        if text.whole and not (view.undone or view.overruled):
            parts = _told(view)
            text = text._replace(shown=" ".join(part.shown for part in parts))
        marks = f"({', '.join(_marks(view))})"
        yield _Part(
            f"**{view.entry}** {text.shown} {escape(marks)}",
            f"{view.entry}  {text.plain} {marks}",
            text.whole,
        )


def _file(name: str, text: str) -> File:
    content = printable(text).encode()
    if len(content) > limits.FILE_BYTES:
        kept = content[: limits.FILE_BYTES].decode(errors="ignore")
        content = f"{kept}\n\nThe rest is more than Discord takes: ask for less.".encode()
    return File(name, content)


def _fitted(
    parts: Sequence[_Part], room: int, *, latest: bool = False, otherwise: str = "Done."
) -> Post:
    """As many parts as there is room for, from the start or from the end."""
    kept: list[str] = []
    whole = True
    for part in reversed(parts) if latest else parts:
        room -= size(part.shown) + 1
        whole = whole and part.whole and room >= 0
        if room < 0:
            break
        kept += filter(None, [part.shown])
    body = "\n".join(reversed(kept) if latest else kept)
    if whole:
        return Post(body or otherwise)
    attached = _file("result.txt", "\n".join(part.plain for part in parts) + "\n")
    return Post(f"{body}\n{_SHORTENED}".strip(), files=(attached,))


def _headed(post: Post, result: Json, tone: Tone) -> Post:
    outcome = result.get("outcome")
    if isinstance(outcome, str):
        return replace(post, title=escape(outcome.capitalize()), tone=tone)
    return replace(post, title=str(result["total"])) if "total" in result else post


def said(*lines: str, tone: str = "plain", buttons: Iterable[Button] = ()) -> Post:
    post = _fitted([_line(line) for line in lines], _ANSWER)
    return replace(post, tone=tone, buttons=tuple(buttons))


def of_card(card: Json, after: Iterable[_Part] = ()) -> Post:
    """`card` is a NoteView, which has the game master's part only if it was made for them."""
    parts = [_Part(markup.of_card(card["text"]), card["text"])]
    if size(parts[0].shown) > _ANSWER:
        parts = [_line(card["text"])]
    if card.get("gm_notes"):
        parts.append(_line(f"For you only: {card['gm_notes']}"))
    post = _fitted([*parts, *after], _ANSWER, otherwise="")
    return replace(post, title=escape(card["title"]), footer=f"Card {card['number']}")


def of_answer(answer: Answer, document: str) -> Post:
    """`document` is the name for a file that comes with it."""
    parts = [_line(line) for line in answer.lines]
    charts, latest = list[Bars](), False
    for block in answer.blocks:
        if isinstance(block, Entries):
            parts, latest = [*_log(block.views), *parts], True
        elif isinstance(block, Grid):
            parts += _grid(block)
        elif len(block.spans) > 1 and len(charts) < _MOST_CHARTS:
            charts.append(block)
        else:
            parts += _bars(block)
    post = _fitted(parts, _ANSWER, latest=latest)
    if charts:
        picture = chart.png(charts, compared="compared" in answer.result)
        described = clip(f"A bar chart. {' '.join(answer.lines)}", limits.TITLE)
        post = replace(post, picture=File("odds.png", picture, described))
    if answer.document is not None:
        post = replace(post, files=(*post.files, _file(document, answer.document)))
    if answer.result.get("by_hand"):
        post = replace(post, footer="by hand")
    return _headed(post, answer.result, answer.tone) if "faces" in answer.result else post


def of_entries(views: Sequence[EntryView], card: Json | None = None) -> Post:
    """`card` is what a lone entry quotes."""
    first, last = views[0], views[-1]
    if len(views) > 1:
        post = _fitted(list(_log(views)), _ANSWER, latest=True)
        return replace(post, footer=f"Entries {first.entry} to {last.entry}")
    parts = _told(first)
    if card:
        post = of_card(
            card, (p for p, n in zip(parts, first.told, strict=True) if n.kind != "card")
        )
    else:
        post = _fitted(parts, _ANSWER if first.told[0].kind in TALK else _ENTRY)
    footer = " · ".join(filter(None, [f"Entry {first.entry}", post.footer, *_marks(first)]))
    post = _headed(replace(post, footer=footer), first.result, first.tone)
    title = clip(escape(" · ".join(words for words, _ in first.badges)), limits.TITLE)
    return replace(post, title=title or post.title)

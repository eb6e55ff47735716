"""Tables, bar charts and the log, drawn with Rich. Users' words go in as Text, never as markup."""

from collections.abc import Sequence

import click
from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rollkeeper.engine.scene.answer import Bars, Block, Entries, Grid, percent
from rollkeeper.seats.entry_views import EntryView, entry_marks
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.text import printable

_BAR = 40
_PIPE_WIDTH = 200
_LONGEST_TERM = 28


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _glossary(rows: Sequence[Sequence[str]], width: int) -> Padding:
    """Terms and their meanings. A long term, such as a list of choices, has lines of its own."""
    terms = [term if len(term) <= _LONGEST_TERM else term.replace("|", " | ") for term, _ in rows]
    widest = max((len(term) for term in terms if len(term) <= _LONGEST_TERM), default=0)
    formatter = click.HelpFormatter(width=width - 1)
    formatter.write_dl([(term, row[1]) for term, row in zip(terms, rows, strict=True)], widest)
    return Padding(_text(formatter.getvalue().rstrip()), (0, 0, 0, 1))


def _grid(grid: Grid, console: Console) -> RenderableType:
    if not grid.headers and {len(row) for row in grid.rows} == {2}:
        return _glossary(grid.rows, console.width)
    table = Table(
        box=box.SIMPLE_HEAD if grid.headers else None,
        show_header=bool(grid.headers),
        show_edge=False,
        pad_edge=not grid.headers,
    )
    for header in grid.headers or [""] * max(map(len, grid.rows), default=0):
        table.add_column(_text(header), overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_text, row))
    return table


def _bars(bars: Bars, console: Console) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right")
    table.add_column(justify="right")
    peak = max(bars.chances.values(), default=0) or 1
    mark = "#" if console.options.ascii_only else "█"
    width = max(10, min(_BAR, console.width - 36))
    for label, chance in bars.chances.items():
        table.add_row(
            _text(label), percent(chance), Text(mark * round(width * chance / peak), "cyan")
        )
    return table


def _entry(view: EntryView) -> Text:
    marks, view = entry_marks(view), view.revised or view
    if view.by != GAME_MASTER.name:
        marks.insert(0, f"by {view.by}")
    struck = view.undone or view.overruled
    return Text.assemble(
        (f"{view.entry:>4}  ", "dim"),
        _text(view.text.replace("\n", "\n      "), "strike" if struck else ""),
        _text(f" [{', '.join(marks)}]" if marks else "", "yellow"),
    )


def drawn(blocks: Sequence[Block], colour: bool, *, piped: bool) -> list[str]:
    console = Console(
        # Click shows the standard colours on any console, old Windows ones too.
        color_system="standard" if colour else None,
        width=_PIPE_WIDTH if piped else None,
        highlight=False,
    )
    with console.capture() as captured:
        for block in blocks:
            if isinstance(block, Entries):
                for view in block.views:
                    console.print(_entry(view), soft_wrap=True)
                continue
            console.print()
            if block.title:
                console.print(_text(block.title, "bold"))
            console.print(
                _grid(block, console) if isinstance(block, Grid) else _bars(block, console)
            )
    return [line.rstrip() for line in captured.get().splitlines()]

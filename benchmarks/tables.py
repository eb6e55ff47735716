"""Time to import a table in each format as it grows, and to play beside large tables.

Run: python benchmarks/tables.py
"""

import csv
import io
import json
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import openpyxl
from timing import duration, print_header, print_row, setting

from rollkeeper.engine.actions.words import split
from rollkeeper.model.records import PlayState
from rollkeeper.play.tables.adding import AddRead
from rollkeeper.play.tables.listing import tables_json
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store
from rollkeeper.tables import Reading, Row, Table, write_tables

SIZES = (10, 5_000, 10_000, 20_000)


def table_of(size: int) -> Table:
    rows = (
        Row(2 * n + 1, 2 * n + 2, f"Room {n} holds 2d6 rats, and a damp chest.")
        for n in range(size)
    )
    return Table("Rooms", f"1d{2 * size}", tuple(rows))


def written(form: str, table: Table) -> bytes:
    return write_tables([table], form)


def styled_markdown(table: Table) -> bytes:
    return written("markdown", table).replace(b"rats", b"**rats**")


def roll20(table: Table) -> bytes:
    items = (f"!import-table-item --Rooms --{row.text} --2 --\n" for row in table.rows)
    return f"!import-table --Rooms --show\n{''.join(items)}".encode()


def pasted(table: Table) -> bytes:
    rows = (f"{row.label} {row.text}\n".replace(", ", ",\n") for row in table.rows)
    return f"Rooms\n{''.join(rows)}".encode()


def workbook(table: Table) -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in csv.reader(io.StringIO(written("csv", table).decode("utf-8-sig"))):
        book.active.append(line)
    book.save(out)
    return out.getvalue()


FILES: dict[str, Callable[[Table], bytes]] = {
    "CSV": partial(written, "csv"),
    "xlsx": workbook,
    "Markdown": partial(written, "markdown"),
    "Markdown, bold in every row": styled_markdown,
    "Foundry JSON": partial(written, "foundry"),
    "Roll20": roll20,
    "Pasted text, every row wrapped": pasted,
}


def run(campaign: Path, *words: object) -> bytes:
    command = [sys.executable, "-m", "rollkeeper", "--json", "-c", campaign, *words]
    return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout


def import_time(folder: Path, data: bytes, table: Table) -> float:
    """The whole command, from the program's start, into a new campaign each time."""
    file, campaign, times = folder / "rooms", folder / "import.rollkeeper", []
    file.write_bytes(data)
    for _ in range(3):
        Store.create(campaign, PlayState(id=0, game="solar")).close()
        start = time.perf_counter()
        printed = run(campaign, "table", "import", file)
        times.append(time.perf_counter() - start)
        campaign.unlink()
        if json.loads(printed)["tables"] != tables_json([table]):
            raise SystemExit(f"A table of {len(table.rows):,} rows was misread.")
    return min(times)


def importing(folder: Path) -> None:
    print_header("`table import`", *(f"{size:,} rows" for size in SIZES))
    for name, save in FILES.items():
        times = (import_time(folder, save(table), table) for table in map(table_of, SIZES))
        print_row([name, *map(duration, times)])


def playing(folder: Path) -> None:
    print_header("Beside 30 tables of 10,000 rows", "Once open", "The whole command")
    campaign, table = folder / "play.rollkeeper", replace(table_of(10_000), replacement=False)
    with closing(Store.create(campaign, PlayState(id=0, game="solar"))) as store:
        referee = Referee(store)
        for number in range(30):
            named = replace(table, name=f"Rooms {number}")
            referee.perform(AddRead(Reading((named,), (), "csv"), {}))
        for line in ("roll 1d20", "tables", "draw 'Rooms 7'", "table-row 'Rooms 7' 1-2 A crypt"):
            action = partial(referee.perform, read_line(line))
            whole = partial(run, campaign, *split(line))
            times = (min(timeit.repeat(each, number=1)) for each in (action, whole))
            print_row([f"`{line}`", *map(duration, times)])


def main() -> None:
    print(setting("openpyxl", "markdown-it-py"))
    with tempfile.TemporaryDirectory() as folder:
        importing(Path(folder))
        playing(Path(folder))


if __name__ == "__main__":
    main()

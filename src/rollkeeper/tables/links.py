"""Turning links by id into links by name, which any format can carry."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rollkeeper.tables.marks import Link, relinked
from rollkeeper.tables.model import Find, Table, find_nothing, finder, fold
from rollkeeper.tables.report import Report


def _relinked(table: Table, new_name: Callable[[Link], str | None]) -> Table:
    if not any("^" in row.text or "#" in row.text for row in table.rows):
        return table
    rows = tuple(replace(row, text=relinked(row.text, new_name)) for row in table.rows)
    return replace(table, rows=rows)


def with_links_by_name(tables: list[Table], outside: Find = find_nothing) -> list[Table]:
    """`outside` is asked only about notes, since a Foundry id still means something to Foundry."""
    find = finder(tables)

    def name_of(link: Link) -> str | None:
        if link.alias:
            return table.name if (table := find(link.alias)) else None
        if "#" in link.name and (table := find(link.name) or outside(link.name)):
            return None if fold(table.name) == fold(link.name) else table.name
        return None

    return [_relinked(table, name_of) for table in tables]


def with_guessed_links(tables: list[Table], outside: Find, report: Report) -> list[Table]:
    """A pasted note has lost its file's name, so a link to an unknown note may be to itself."""
    blocks = {table.alias.rpartition("#")[2]: table for table in tables if table.alias}

    def guess(source: Table, link: Link) -> str | None:
        note, _, block = link.name.rpartition("#")
        target = blocks.get(block) if note else None
        if target is None or target is source or outside(link.name):
            return None
        report.warn(
            "guessed links",
            f"{source.name}: the link to {link.name} is read as {target.name}, which has that id.",
        )
        return target.name

    return [_relinked(table, partial(guess, table)) for table in tables]

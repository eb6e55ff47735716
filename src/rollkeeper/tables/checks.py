"""What may be wrong with a table that can still be drawn from."""

import re
from collections.abc import Callable
from math import inf

from rollkeeper.tables.cells import place_of
from rollkeeper.tables.die import notation, totals_of
from rollkeeper.tables.effects import RowEffect, example_for
from rollkeeper.tables.lookup import reaches
from rollkeeper.tables.marks import InlineDice, Link, Mistake, marks_in
from rollkeeper.tables.model import Find, Row, Table, bounds_of, ends_passed
from rollkeeper.tables.report import Report

IsStep = Callable[[str], bool]
"""Whether a game has a built-in step of this name."""
# Bare dice are slow to find, and only these can be in doubt.
_SCALED = re.compile(r"[-+−] ?[0-9]+ ?[xX×*]")


def check_table(
    table: Table, find: Find | None = None, *, is_step: IsStep = bool
) -> tuple[str, ...]:
    """Warnings about a table. Links are checked only if `find` is given."""
    report = Report()
    check(table, find, report, is_step)
    return report.sentences()


def check(table: Table, find: Find | None, report: Report, is_step: IsStep) -> None:
    _check_ranges(table, report)
    _check_die(table, report)
    for row in table.rows:
        _check_text(table, row, find, report, is_step)


def _check_ranges(table: Table, report: Report) -> None:
    totals = totals_of(table.die)
    skips_numbers = notation(table.die) != table.die
    before, *rest = sorted(table.rows, key=lambda row: -inf if row.low is None else row.low)
    for row in rest:
        if row.low is None or before.high is None or row.low <= before.high:
            report.warn(
                "overlaps",
                f"{table.name}: rows {before.label} and {row.label} overlap, "
                "so a roll in both draws both.",
            )
        elif row.low > before.high + 1:
            gap = Row(before.high + 1, row.low - 1, "")
            if not skips_numbers or totals.ways(before.high + 1, row.low - 1):
                report.warn(
                    "gaps",
                    f"{table.name}: there is a gap at {gap.label}, between rows {before.label} "
                    f"and {row.label}, so a roll there is made again.",
                )
        if before.high is not None and (row.high is None or row.high > before.high):
            before = row


def _check_die(table: Table, report: Report) -> None:
    totals, rows, bounds = totals_of(table.die), table.rows, bounds_of(table.rows)
    start = f"{table.name}: the die {table.die} does not match the rows"
    low, high = min(bounds), max(bounds)
    for passed, side, end in zip(ends_passed(table), ("below", "above"), (low, high), strict=True):
        if passed:
            taken = next(row for row in rows if end in (row.low, row.high))
            then = "is made again" if table.rolls_again else f"takes row {taken.label}"
            report.warn("dice that do not match", f"{start}: a roll {side} {end} {then}.")
    beyond = [row for row, span in zip(rows, reaches(table), strict=True) if not totals.ways(*span)]
    if beyond:
        labels = ", ".join(row.label for row in beyond[:8])
        more = f" and {len(beyond) - 8:,} more" if len(beyond) > 8 else ""
        report.warn("dice that do not match", f"{start}: only a modifier reaches {labels}{more}.")


def _check_text(table: Table, row: Row, find: Find | None, report: Report, is_step: IsStep) -> None:
    if not row.text:
        report.warn("empty rows", f"{table.name}: row {row.label} has no text.")
    for match, mark in marks_in(row.text, bare=bool(_SCALED.search(row.text))):
        start = f"{table.name}: row {row.label}"
        if isinstance(mark, Link) and find:
            if not (target := mark.target(find)):
                missing = mark.name or mark.alias
                report.warn(
                    "missing tables", f"{start} links to {missing}, which is a missing table."
                )
            elif mark.column and place_of(mark.column, target.columns) is None:
                report.warn(
                    "missing columns",
                    f"{start} asks for the column {mark.column}, which {target.name} does not "
                    "keep apart, so it gets the whole row.",
                )
        elif isinstance(mark, InlineDice) and mark.guessed:
            report.warn(
                "guessed dice", f"{start} has {match[0]}, which is read as {mark.notation}."
            )
        elif (isinstance(mark, Mistake) and mark.braces) or (
            isinstance(mark, RowEffect) and mark.step and not is_step(mark.step)
        ):
            kind, words = "misspelt effects", mark.words if isinstance(mark, Mistake) else mark.kind
            example = "" if report.full(kind) else example_for(words)
            report.warn(
                kind, f"{start} has {match[0]}, which does nothing: write it like {example}."
            )
        elif isinstance(mark, Mistake):
            report.warn("unreadable dice", f"{start} has {match[0]}, which cannot be rolled.")

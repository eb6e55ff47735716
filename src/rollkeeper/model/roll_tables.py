"""The records that keep a roll table."""

from typing import ClassVar

from rollkeeper.frozen import frozen_kw
from rollkeeper.model.records import Record


@frozen_kw
class RollTable(Record, saved_as="rolltable"):
    name: str
    die: str
    pages: tuple[int, ...]
    size: int
    """How many rows its pages hold."""
    replacement: bool = True
    shared: bool = False
    alias: str = ""
    columns: tuple[str, ...] = ()
    rolls_again: bool = False
    chart: str = ""
    """The house rule that its rows were last turned into."""

    on_demand: ClassVar[bool] = True


@frozen_kw
class TablePage(Record, saved_as="tablepage"):
    """A slice of a table's rows, so that editing one row does not log the whole table."""

    rows: tuple[tuple[int | None, int | None, str], ...]
    drawn: tuple[int, ...] = ()
    """The indexes on this page of the rows that have been drawn and not put back."""
    unseen: tuple[int, ...] = ()
    """Those of them that were drawn in secret."""

    on_demand: ClassVar[bool] = True

"""Roll tables: reading, writing and drawing. Knows no campaign and touches no file."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollkeeper.tables.drawing import Draw, DrawnRow, draw
    from rollkeeper.tables.effects import RowEffect
    from rollkeeper.tables.lookup import RowChances, row_chances
    from rollkeeper.tables.model import Row, Table, finder
    from rollkeeper.tables.reading import Reading, read_tables
    from rollkeeper.tables.writing import write_tables

__all__ = [
    "Draw",
    "DrawnRow",
    "Reading",
    "Row",
    "RowChances",
    "RowEffect",
    "Table",
    "draw",
    "finder",
    "read_tables",
    "row_chances",
    "write_tables",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load only as far as the module that has the name, since most commands read no file."""
        if name in __all__:
            for module in ("model", "lookup", "effects", "drawing", "writing", "reading"):
                if name in (found := vars(import_module(f"{__name__}.{module}"))):
                    return found[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

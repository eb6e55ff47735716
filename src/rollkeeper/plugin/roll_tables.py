"""A group's own tables, in place of a game's built-in ones."""

from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables.own_tables import drawn_words, own_table
from rollkeeper.play.tables.row_effects import carry_out
from rollkeeper.play.tables.uses import RowContext, TableRules, TableUse

__all__ = [
    "RollTable", "RowContext", "TableRules", "TableUse", "carry_out", "drawn_words", "own_table",
]  # fmt: skip

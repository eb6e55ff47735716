"""The parts that a sheet is built from."""

from rollkeeper.model.sheet_parts import Feature, Scoreboard, Sheet, Shortcut, Stat, Station, Tile

__all__ = ["Feature", "Scoreboard", "Sheet", "Shortcut", "Stat", "Station", "Tile"]

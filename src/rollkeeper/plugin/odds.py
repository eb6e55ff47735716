"""Answers to `--odds`, for an action that works out its own, and pictures of a rule."""

from rollkeeper.engine.scene.answer import Answer, Bars, Grid, chance_cell, decimal, percent
from rollkeeper.engine.scene.drawing import scale
from rollkeeper.engine.scene.odds_answers import (
    bars,
    caveat,
    chance_of,
    fraction,
    fractions,
    number_bars,
    of_how_many,
    of_outcomes,
    of_totals,
    rounded,
)
from rollkeeper.model.pictures import Face, Picture
from rollkeeper.play.dice.grids import Cells, ChanceGrid, Tabulation

__all__ = [
    "Answer", "Bars", "Cells", "ChanceGrid", "Face", "Grid", "Picture", "Tabulation", "bars",
    "caveat", "chance_cell", "chance_of", "decimal", "fraction", "fractions", "number_bars",
    "of_how_many", "of_outcomes", "of_totals", "percent", "rounded", "scale",
]  # fmt: skip

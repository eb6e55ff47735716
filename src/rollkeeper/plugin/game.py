"""The game itself, and its optional parts."""

from rollkeeper.engine.actions.game import Game
from rollkeeper.engine.actions.game_controls import Controls, OddsTopic, Sample
from rollkeeper.model.game_info import Labels
from rollkeeper.overruling.overrule import Overrule
from rollkeeper.play.editing.editable import Editable, Editing
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.log.recap import Recapping

__all__ = [
    "Controls",
    "Editable",
    "Editing",
    "Forecasting",
    "Game",
    "Labels",
    "OddsTopic",
    "Overrule",
    "Recapping",
    "Sample",
]  # fmt: skip

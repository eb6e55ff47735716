"""The optional parts that only some actions need."""

from rollkeeper.overruling.overrule import Overrule
from rollkeeper.play.editing.editable import Editable, Editing
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.log.recap import Recapping

__all__ = ["Editable", "Editing", "Forecasting", "Overrule", "Recapping"]

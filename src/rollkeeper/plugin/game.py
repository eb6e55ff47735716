"""The game itself, and the parts that every command reads."""

from rollkeeper.engine.actions.game import Game
from rollkeeper.engine.actions.game_controls import Controls, OddsTopic, Sample
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.model.game_info import Labels

__all__ = ["Controls", "Game", "Labels", "OddsTopic", "Offer", "Sample"]

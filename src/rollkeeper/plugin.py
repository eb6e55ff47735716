"""All that the author of a game imports. docs/new-game.md lists the members that are promised."""

from rollkeeper.dice import Dice
from rollkeeper.engine.actions.action import Action, Rolling, SecretRoll
from rollkeeper.engine.actions.fields import choice, flag, named, number, text
from rollkeeper.engine.actions.game import Game
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.draft import Draft
from rollkeeper.model.house_rules import CommonRules, house_rule
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sheet_parts import Sheet, Stat, Tile
from rollkeeper.play.encounters.preparing import Copyable
from rollkeeper.play.harm.health import hurt, restore, shift
from rollkeeper.play.roster.adding import AddCombatant, add_combatants

__all__ = [
    "Action", "AddCombatant", "Combatant", "CommonRules", "Copyable", "Dice", "Draft",
    "Game", "Rolling",
    "Scene", "SecretRoll", "Sheet", "Stat", "State", "Tile", "add_combatants", "choice", "flag",
    "house_rule", "hurt", "named", "number", "restore", "shift", "text",
]  # fmt: skip

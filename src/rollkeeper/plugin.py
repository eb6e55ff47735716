"""All that the author of a game imports. docs/new-game.md lists the members that are promised."""

from rollkeeper.campaign.records import Combatant
from rollkeeper.campaign.sheet_parts import Sheet, Stat, Tile
from rollkeeper.campaign.state import Draft, State
from rollkeeper.dice import Dice
from rollkeeper.engine.action import Action, Rolling, SecretRoll
from rollkeeper.engine.fields import choice, flag, named, number, text
from rollkeeper.engine.game import Game
from rollkeeper.engine.harm import hurt, restore, shift
from rollkeeper.engine.preparing import Copyable
from rollkeeper.engine.roster import AddCombatant, add_combatants
from rollkeeper.engine.scene import Scene
from rollkeeper.house_rules import CommonRules, house_rule

__all__ = [
    "Action", "AddCombatant", "Combatant", "CommonRules", "Copyable", "Dice", "Draft",
    "Game", "Rolling",
    "Scene", "SecretRoll", "Sheet", "Stat", "State", "Tile", "add_combatants", "choice", "flag",
    "house_rule", "hurt", "named", "number", "restore", "shift", "text",
]  # fmt: skip

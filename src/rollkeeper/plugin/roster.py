"""Adding combatants and their gear."""

from rollkeeper.play.encounters.preparing import Copyable, Preparable
from rollkeeper.play.items.adding import AddItem
from rollkeeper.play.roster.adding import (
    MOST_ITEMS,
    MOST_POINTS,
    AddCombatant,
    add_combatants,
    equip,
    find_owner,
    held_words,
    owner_of,
    tell_entering,
    tell_gear,
)

__all__ = [
    "MOST_ITEMS", "MOST_POINTS", "AddCombatant", "AddItem", "Copyable", "Preparable",
    "add_combatants", "equip", "find_owner", "held_words", "owner_of", "tell_entering", "tell_gear",
]  # fmt: skip

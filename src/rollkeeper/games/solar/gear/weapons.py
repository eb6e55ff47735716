"""Damage rolls that the game names."""

UNARMED_DAMAGE = "1d3"
GUNS = {"pistol": "1d6", "rifle": "1d6+1"}
MELEE = {"small": "1d6-1", "medium": "1d6", "large": "1d6+1"}

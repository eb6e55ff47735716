"""Combatants entering and leaving play."""

"""Fighters, and their weapons and spells."""

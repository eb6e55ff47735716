"""Strikes and spells."""

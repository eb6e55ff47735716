"""Damage, healing and rest."""

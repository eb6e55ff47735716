"""Conditions and whatever else lasts."""

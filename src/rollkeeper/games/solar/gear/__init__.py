"""Gear and its Durability."""

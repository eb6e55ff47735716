"""Correcting sheets and items."""

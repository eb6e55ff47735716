"""Replacing a roll's result with the game master's, and replaying what followed."""

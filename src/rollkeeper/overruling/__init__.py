"""Putting the game master's result in a roll's place, and playing on from there."""

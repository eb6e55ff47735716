"""Whole fights played many times over by the games' own handlers."""

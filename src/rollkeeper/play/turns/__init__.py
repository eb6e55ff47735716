"""Turns, rounds, encounters and adventures."""

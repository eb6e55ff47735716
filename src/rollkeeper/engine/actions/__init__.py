"""Declaring actions and games, and finding them."""

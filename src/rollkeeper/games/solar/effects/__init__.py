"""Curses, extra dice and breakdowns."""

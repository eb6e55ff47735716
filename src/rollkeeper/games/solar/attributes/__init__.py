"""Attribute Tests, contests, Sanity and pushing a roll."""

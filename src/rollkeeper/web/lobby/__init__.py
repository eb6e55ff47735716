"""Choosing among the campaigns of one server."""

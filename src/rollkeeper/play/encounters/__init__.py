"""Prepared encounters."""

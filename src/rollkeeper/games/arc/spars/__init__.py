"""Sparring matches."""

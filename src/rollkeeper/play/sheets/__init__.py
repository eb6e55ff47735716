"""Sheets as each seat sees them."""

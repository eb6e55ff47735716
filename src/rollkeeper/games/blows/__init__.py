"""Declaring and landing a blow, which both games do alike."""

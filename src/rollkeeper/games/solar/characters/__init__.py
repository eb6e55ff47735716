"""Characters and opponents."""

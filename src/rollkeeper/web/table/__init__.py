"""The live table's page."""

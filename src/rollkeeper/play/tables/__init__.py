"""A campaign's roll tables: keeping them, drawing from them, and using them in the rules."""

"""A campaign's roll tables: storing them, drawing from them, and using them in the rules."""

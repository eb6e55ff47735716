"""The verbs that all games share, and their helpers, by subject."""

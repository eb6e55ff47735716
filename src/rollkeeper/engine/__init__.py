"""What a handler is given, and what an action and a game are."""

"""A folder for each game. Each is found by its entry point: see model/installed_games.py."""

"""The engine: how actions and games are declared, and the scene that a handler runs in."""

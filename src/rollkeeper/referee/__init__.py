"""Running an action, and working out what can be done next."""

"""What every game has, by subject, each with its verbs."""

"""Questions and calls, and when they lapse."""

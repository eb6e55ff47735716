"""What Solar Blades saves."""

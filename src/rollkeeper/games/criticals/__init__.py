"""ARC's critical hits and misses, which Solar Blades borrows for gritty criticals."""

"""A seeded, simulated Linux distribution, written to disk in the real formats."""

"""Who will work on each package."""

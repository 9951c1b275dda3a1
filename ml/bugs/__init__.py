"""Which packages will draw the most bugs."""

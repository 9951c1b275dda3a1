"""Which packages will get no upload."""

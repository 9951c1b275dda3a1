"""Parses each source and lands its rows in the schema raw. Derives nothing."""

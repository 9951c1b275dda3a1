"""Reads a collection of packages from the history of a git repository."""

"""Debian changelogs: which are needed, where they come from, and how they land."""

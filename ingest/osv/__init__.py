"""Vulnerabilities in OSV's format: how they are fetched, opened and landed."""

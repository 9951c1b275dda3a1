"""Readers for the file formats. They know nothing of the warehouse."""

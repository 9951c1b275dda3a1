"""Reads the training tables, fits, and writes scores and metrics. Builds no features."""

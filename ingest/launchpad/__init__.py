"""Launchpad's bug tasks: how they are searched, kept and landed."""

"""The two risks of the attention list: that a bug is neglected, and that a package is orphaned."""

"""The questions that the Python API and the commands both ask of a forecast."""

"""The paper's tables and figures, for the loaded data."""

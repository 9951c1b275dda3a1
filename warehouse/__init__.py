"""The DuckDB file: where it is, its format, and the dbt project that builds it."""

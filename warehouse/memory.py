"""How much memory DuckDB may use. The macro limit_memory holds the rule, which dbt follows too."""

import os

import duckdb

from warehouse.errors import UserError
from warehouse.macros import render_macro

MEMORY_VARIABLE = "DISTROCAST_MEMORY"


def limit_memory(connection: duckdb.DuckDBPyConnection, *, spills: bool) -> None:
    """Not every query can spill to disk, so the default limit is only for work that does."""
    if not spills and not os.environ.get(MEMORY_VARIABLE):
        return
    try:
        connection.execute(render_macro("limit_memory"))
    except (duckdb.ParserException, duckdb.InvalidInputException) as error:
        chosen = os.environ.get(MEMORY_VARIABLE)
        raise UserError(f"{MEMORY_VARIABLE} is {chosen!r}. Write a size such as 8GB.") from error


def with_memory_advice(message: str) -> str:
    """DuckDB's own advice names settings that a command gives no way to change."""
    if "Out of Memory Error" not in message or MEMORY_VARIABLE in message:
        return message
    return f"{message}\nTo allow more memory, set {MEMORY_VARIABLE} to a size such as 12GB."

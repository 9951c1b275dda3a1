"""`distrocast sql`: one query, a script, or a prompt."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from distrocast.answers.sql import query_faults, reading_any, reading_statements
from distrocast.commands.options import FormatOption
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection
from warehouse.errors import UserError
from warehouse.terminal import Format, note, print_result


def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="Default: read standard input.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
    db: DatabaseOption = None,
) -> None:
    """Query the warehouse, read-only. In a terminal and with no QUERY, opens a prompt.

    - `distrocast sql "from marts.fct_package_releases order by bug_count desc limit 10"`
    - `distrocast sql "select table_name, column_name, comment from duckdb_columns()"`
    """
    with reading_any() as (connection, _):
        if query is None and sys.stdin.isatty():
            _prompt(connection, output_format)
        else:
            _execute(connection, sys.stdin.read() if query is None else query, output_format)


def _execute(connection: Connection, script: str, output_format: Format) -> None:
    with query_faults():
        for statement in reading_statements(connection, script):
            print_result(connection.execute(statement), output_format)


def _prompt(connection: Connection, output_format: Format) -> None:
    # Importing it gives input() editing and history. Windows has none.
    with suppress(ImportError):
        import readline  # noqa: F401

    note("End a query with a semicolon. `show all tables;` lists the tables. Ctrl-D leaves.")
    script = ""
    with suppress(EOFError):
        while True:
            script += input("...> " if script.strip() else "sql> ") + "\n"
            if script.rstrip().endswith(";"):
                try:
                    _execute(connection, script, output_format)
                except UserError as error:
                    note(str(error), "red")
                script = ""

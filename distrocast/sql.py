"""Read-only SQL: one query, a script, or a prompt."""

import sys
from contextlib import suppress

import duckdb

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, reading
from warehouse.errors import UserError
from warehouse.labels import note_if_simulated
from warehouse.terminal import Format, note, print_result

# A read-only connection would still let COPY and ATTACH write other files.
_READING_STATEMENTS = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def run_sql(query: str | None, output_format: Format) -> None:
    with reading() as connection:
        note_if_simulated(connection)
        _note_if_stale(connection)
        if query is None and sys.stdin.isatty():
            _prompt(connection, output_format)
        else:
            _execute(connection, sys.stdin.read() if query is None else query, output_format)


def _note_if_stale(connection: Connection) -> None:
    try:
        fingerprint = require_build(connection)
    except UserError as error:
        note(f"Only the schema raw is current. {error}", "yellow")
    else:
        if run_fingerprint(connection, "forecast", "bugs") not in (None, fingerprint):
            note("The forecasts in ml are of earlier data. Run `distrocast forecast`.", "yellow")


def _execute(connection: Connection, script: str, output_format: Format) -> None:
    try:
        statements = connection.extract_statements(script)
        if any(statement.type not in _READING_STATEMENTS for statement in statements):
            raise UserError("`distrocast sql` is read-only: it runs queries and nothing else.")
        for statement in statements:
            print_result(connection.execute(statement), output_format)
    except duckdb.Error as error:
        raise UserError(str(error)) from error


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

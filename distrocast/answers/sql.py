"""Read-only SQL, on a warehouse in any state."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import duckdb

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, reading
from warehouse.errors import UserError
from warehouse.faults import faults_as_user_errors
from warehouse.labels import note_if_simulated
from warehouse.terminal import note

_EXPLAIN = re.compile(
    r"(?:\s|--[^\n]*\n|/\*.*?\*/)*explain\b\s*(?:analy[sz]e\b|\((?:analy[sz]e|format)[^()]*\))?",
    re.I | re.S,
)


@contextmanager
def reading_any() -> Iterator[tuple[Connection, bool]]:
    """A connection, and whether some of its tables are stale. Says so, and if it is simulated."""
    with reading() as connection:
        note_if_simulated(connection)
        if staleness := _staleness(connection):
            note(staleness, "yellow")
        yield connection, bool(staleness)


def query_faults() -> AbstractContextManager[None]:
    """In the user's own query, every fault is theirs to mend."""
    return faults_as_user_errors(duckdb.Error)


def reading_statements(connection: Connection, script: str) -> list[duckdb.Statement]:
    """A read-only connection would still let COPY and ATTACH write other files."""
    statements = connection.extract_statements(script)
    for statement in statements:
        # EXPLAIN ANALYZE runs what it explains.
        if explain := _EXPLAIN.match(statement.query):
            reading_statements(connection, statement.query[explain.end() :])
        elif statement.type != duckdb.StatementType.SELECT:
            raise UserError("`sql` is read-only: it runs queries and nothing else.")
    return statements


def _staleness(connection: Connection) -> str | None:
    try:
        fingerprint = require_build(connection)
    except UserError as error:
        return f"Only the schema raw is current. {error}"
    if run_fingerprint(connection, "forecast", "bugs") not in (None, fingerprint):
        return "The forecasts in ml are of earlier data. Run `distrocast forecast`."
    return None

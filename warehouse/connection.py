"""Opens the warehouse, and refuses a file that is not one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from warehouse.errors import UserError
from warehouse.first_file import create_if_absent
from warehouse.locks import InUseError, when_free
from warehouse.macros import render_macro
from warehouse.memory import limit_memory
from warehouse.paths import database_path

FORMAT_VERSION = 2
Connection = duckdb.DuckDBPyConnection
_SESSION = "use distrocast; set timezone = 'UTC'; set enable_progress_bar = false"


@contextmanager
def reading(*, spills: bool = False, patient: bool | None = None) -> Iterator[Connection]:
    """A read-only connection. Any number of these can be open side by side.

    It waits briefly for a writer. A `patient` one waits as long as a writer would, and so by
    default does work that is large enough to spill.
    """
    path = database_path()
    if path.exists():
        with _attached(
            path, read_only=True, spills=spills, patient=spills if patient is None else patient
        ) as connection:
            if _is_initialised(connection, path):
                yield connection
                return
    raise UserError(
        f"There is no warehouse at {path}. Make one with `distrocast run demo`, "
        "or see `distrocast run --help` for real sources."
    )


@contextmanager
def writing() -> Iterator[Connection]:
    """One transaction on the warehouse, which is first created or migrated if need be."""
    path = database_path()
    is_initialised = is_warehouse()
    create_if_absent(path)
    with _attached(path, read_only=False, spills=True) as connection:
        connection.begin()
        if not is_initialised:
            connection.execute(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
            connection.execute(f"insert into meta.format values ({FORMAT_VERSION})")
        elif (version := format_version(connection)) < FORMAT_VERSION:
            connection.execute(render_macro("migrate", version))
        yield connection
        connection.commit()


def another(connection: Connection) -> Connection:
    """A connection to the same warehouse, for another thread."""
    return connection.cursor().execute(_SESSION)


def is_warehouse() -> bool:
    """Whether anything was ever loaded. It looks read-only, so another's file stays untouched."""
    path = database_path()
    if not path.exists():
        return False
    with _attached(path, read_only=True) as connection:
        return _is_initialised(connection, path)


def format_version(connection: Connection) -> int:
    """A warehouse keeps an older format until something is written to it."""
    return int(fetch_value(connection, "select format_version from meta.format"))


def fetch_value(connection: Connection, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None if there is no row."""
    rows = connection.execute(f"from ({query}) limit 1", parameters).fetchall()
    return rows[0][0] if rows else None


def fetch_column(connection: Connection, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in connection.execute(query, parameters).fetchall()]


def columns_and_rows(result: Connection) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Of the query that a connection has just executed."""
    return [column[0] for column in result.description], result.fetchall()


def table_names(connection: Connection, schema: str) -> list[str]:
    query = "select table_name from duckdb_tables() where schema_name = ? order by 1"
    return fetch_column(connection, query, schema)


@contextmanager
def _attached(
    path: Path, *, read_only: bool, spills: bool = False, patient: bool = True
) -> Iterator[Connection]:
    # A fixed alias, as in profiles.yml: a file named raw.duckdb must not hide the schema raw.
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "temp_directory": f"{path}.tmp",
    }
    connection = duckdb.connect(config=settings)
    try:
        limit_memory(connection, spills=spills)
        when_free(lambda: _attach(connection, path, read_only), patient=patient)
        yield connection.execute(_SESSION)
    finally:
        # After an error, another thread may be in mid-query. That must not hide the error, and
        # the connection closes anyway once that thread lets go of it.
        with suppress(duckdb.ResourceInUseException):
            connection.close()


def _attach(connection: Connection, path: Path, read_only: bool) -> None:
    literal = str(path).replace("'", "''")
    try:
        connection.execute(f"attach '{literal}' as distrocast (type duckdb, read_only {read_only})")
    except duckdb.Error as error:
        # As a word, since a damaged file's message may speak of a block.
        if re.search(r"\block\b", str(error).replace(str(path), ""), re.I):
            raise InUseError(path, str(error)) from error
        raise UserError(f"{path} cannot be opened as a warehouse: {error}") from error


def _is_initialised(connection: Connection, path: Path) -> bool:
    """False for an empty database, which a failed first load leaves behind."""
    try:
        version = format_version(connection)
    except (duckdb.CatalogException, duckdb.BinderException):
        if not fetch_value(connection, "select count(*) from information_schema.tables"):
            return False
        raise UserError(
            f"{path} is not a distrocast warehouse. Choose another file with --db."
        ) from None
    if version > FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {version}, and this distrocast reads up to "
            f"{FORMAT_VERSION}. Upgrade distrocast to open it."
        )
    return True

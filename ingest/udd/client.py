"""Queries to one PostgreSQL server, which may drop its connections at any time."""

import re
from collections.abc import Callable
from time import sleep
from typing import Any, TypeVar

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from ingest.udd.tables import Table
from ingest.web import FetchError
from warehouse.errors import UserError

Result = TypeVar("Result")
Connection = psycopg.Connection[tuple[Any, ...]]

# Before each further try. A swap of the mirror's database is over well within their sum.
_WAIT_SECONDS = (0, 1, 2, 4, 8, 16, 30, 30, 30, 30, 30, 30)
# A server that has never answered is more likely misnamed than busy.
_FIRST_CONTACT_RETRIES = 4
_DEFAULTS = {"connect_timeout": 15, "keepalives_idle": 60, "application_name": "distrocast"}
# As SQL_ASCII the server hands over its bytes unchecked, where UTF8 would fail on a stray one.
_SESSION = """
    set client_encoding = 'SQL_ASCII'; set timezone = 'UTC'; set datestyle = 'ISO';
    set default_transaction_read_only = on
"""
_COLUMNS = """
    select attname::text from pg_attribute
    where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped
        and has_column_privilege(attrelid, attnum, 'select')
"""
_REFUSED_LOGIN = re.compile(r"authentication failed|no password supplied|pg_hba\.conf")


class Database:
    def __init__(self, dsn: str) -> None:
        self._settings = _read_dsn(dsn)
        self._connection: Connection | None = None
        self._has_answered = False
        host, port, name = (self._settings.get(key, "") for key in ("host", "port", "dbname"))
        host = host or self._settings.get("hostaddr") or self._settings.get("service", "")
        # All that is ever shown or stored of the DSN.
        self.address = f"postgresql://{host}{f':{port}' if port else ''}/{name}"

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def columns(self, table: Table) -> list[str]:
        """Those that may be read. None at all if there is no such table."""
        rows = self._ask(lambda connection: connection.execute(_COLUMNS, [table.name]).fetchall())
        return [name.decode(errors="replace") for (name,) in rows]

    def part_end(self, table: Table, after: str | None, row_count: int) -> str | None:
        """The key about that many rows on, or None if fewer are left."""
        # Only a plain key can be sent back, and be part of a file's name.
        query = sql.SQL(
            "select {key}::text from {table} where {part} and {key}::text ~ {plain}"
            " order by {table}.{key} offset {count} limit 1"
        ).format(
            key=_key(table),
            table=sql.Identifier(table.name),
            part=_within(table, after, None),
            plain="^[-+.a-z0-9]{1,100}$",
            count=row_count - 1,
        )
        row = self._ask(lambda connection: connection.execute(query).fetchone())
        return row[0].decode() if row else None

    def copy(self, table: Table, columns: list[str], after: str | None, last: str | None) -> bytes:
        """CSV with a header, of the rows whose key is above `after` and up to `last`."""
        query = sql.SQL("copy (select {} from {} where {}) to stdout (format csv, header)").format(
            sql.SQL(", ").join(map(sql.Identifier, columns)),
            sql.Identifier(table.name),
            _within(table, after, last),
        )

        def read(connection: Connection) -> bytes:
            with connection.cursor().copy(query) as rows:
                return b"".join(rows)

        return self._ask(read)

    def _ask(self, question: Callable[[Connection], Result]) -> Result:
        tries = 0
        while True:
            try:
                if self._connection is None:
                    self._connection = psycopg.connect(autocommit=True, **self._settings)
                    self._has_answered = True
                    self._connection.execute(_SESSION)
                return question(self._connection)
            except psycopg.Error as error:
                # A cut in the middle of a message can raise any kind of error.
                is_cut = isinstance(error, psycopg.OperationalError) or (
                    self._connection is not None and self._connection.broken
                )
                self.close()
                retries = len(_WAIT_SECONDS) if self._has_answered else _FIRST_CONTACT_RETRIES
                if not is_cut or tries >= retries or _REFUSED_LOGIN.search(str(error)):
                    cause = " ".join(str(error).split())
                    raise FetchError(f"{self.address} cannot be read: {cause}") from None
            sleep(_WAIT_SECONDS[tries])
            tries += 1


def _read_dsn(dsn: str) -> dict[str, Any]:
    try:
        settings = conninfo_to_dict(dsn)
        # These are shown. A wrong separator, or a bare @ or / in a URL's password, pushes the
        # password into one of them.
        place = "".join(str(settings.get(key, "")) for key in ("host", "port", "dbname"))
        user = str(settings.get("user", ""))
        if settings and not re.search("[@=;&]", place) and "=" not in user:
            return _DEFAULTS | settings
    except (psycopg.Error, ValueError):
        # libpq's own message quotes the text, password and all.
        pass
    raise UserError(
        "--udd is not a PostgreSQL connection string. Write postgresql://USER@HOST/DATABASE or "
        "'host=HOST user=USER dbname=DATABASE'. Put a password in ~/.pgpass or PGPASSWORD, or "
        "percent-encode it in the URL."
    )


def _key(table: Table) -> sql.Identifier:
    return sql.Identifier(next(iter(table.columns)))


def _within(table: Table, after: str | None, last: str | None) -> sql.Composed:
    above = "true" if after is None else "{key} > {after}"
    up_to = "true" if last is None else "{key} <= {last}"
    unkeyed = " or {key} is null" if after is None else ""
    return sql.SQL(f"({above} and {up_to}{unkeyed})").format(
        key=_key(table), after=after, last=last
    )

"""Runs the report's queries."""

from pathlib import Path
from typing import Any

from warehouse.connection import Connection, columns_and_rows

Record = dict[str, Any]
_QUERIES = Path(__file__).with_name("queries")


def read_records(connection: Connection, name: str, *parameters: object) -> list[Record]:
    columns, rows = columns_and_rows(connection.execute(_query(name), parameters))
    return [dict(zip(columns, row, strict=True)) for row in rows]


def read_payloads(connection: Connection) -> dict[str, str]:
    """The JSON that the page parses at once, and what it leaves until a package is opened."""
    connection.execute(_query("shown"))
    return {name: read_records(connection, name)[0]["payload"] for name in ("lists", "details")}


def _query(name: str) -> str:
    return (_QUERIES / f"{name}.sql").read_text(encoding="utf-8")

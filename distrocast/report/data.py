"""Runs the report's queries, and those that it shares with the command line."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from distrocast.answers.history import CHANGES, MAKE_ONE, TOP_COUNT, earlier_day
from distrocast.answers.leavers import leave_out
from distrocast.answers.lists import Condition
from distrocast.answers.names import source_packages
from distrocast.answers.plan import MAX_PER_PERSON, PACKAGE_COUNT, make_plan
from warehouse.connection import Connection, columns_and_rows, fetch_column
from warehouse.present import Present

Record = dict[str, Any]
_QUERIES = Path(__file__).with_name("queries")


@dataclass(frozen=True)
class Changes:
    # None with no earlier forecast.
    since: date | None
    rows: list[Record]
    top: int = TOP_COUNT
    advice: str = MAKE_ONE


def read_records(connection: Connection, name: str, *parameters: object) -> list[Record]:
    return _records(connection.execute(_query(name), parameters))


def prepare(connection: Connection, condition: Condition) -> None:
    """Fill the temporary tables that the payloads read, while all schemas are in view."""
    wanted = f"select package from reports.rpt_packages where {condition[0]}"
    connection.execute(f"create temp table wanted_packages as {wanted}", condition[1])
    connection.execute(_query("spans"))
    leave_out(connection, [])
    make_plan(connection, PACKAGE_COUNT, MAX_PER_PERSON, condition)
    binaries = fetch_column(connection, "select distinct binary_name from marts.fct_binaries")
    connection.execute(_query("binaries"), [json.dumps(source_packages(connection, binaries))])


def read_changes(connection: Connection, present: Present, condition: Condition) -> Changes:
    since = earlier_day(connection, present, None)
    query = CHANGES.format(top=TOP_COUNT, condition=condition[0], dates="")
    return Changes(since, _records(connection.execute(query, [since, *condition[1]])))


def read_payloads(connection: Connection) -> dict[str, str]:
    """The JSON that the page parses at once, and what it leaves until a package is opened."""
    connection.execute(_query("shown"))
    return {name: read_records(connection, name)[0]["payload"] for name in ("lists", "details")}


def _records(result: Connection) -> list[Record]:
    columns, rows = columns_and_rows(result)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _query(name: str) -> str:
    return (_QUERIES / f"{name}.sql").read_text(encoding="utf-8")

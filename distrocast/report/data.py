"""Runs the report's queries, and those that it shares with the command line."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from distrocast.answers.filters import Condition
from distrocast.answers.forecast import Forecast
from distrocast.answers.history import MAKE_ONE, TOP_COUNT, changes_since, earlier_day
from distrocast.answers.leavers import leave_out
from distrocast.answers.names import source_packages
from distrocast.answers.plan import MAX_PER_PERSON, PACKAGE_COUNT, make_plan
from warehouse.connection import Connection, columns_and_rows, fetch_column, fetch_value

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


def choose_packages(connection: Connection, condition: Condition, max_packages: int) -> int:
    """Fill the temporary table `wanted_packages`. Returns how many there is no room for."""
    passing = f"select package from reports.rpt_packages where {condition.sql}"
    connection.execute(f"create temp table wanted_packages as {passing}", condition.parameters)
    excess = int(fetch_value(connection, "select count(*) from wanted_packages")) - max_packages
    if excess > 0:
        connection.execute(_query("trim"), [max_packages])
    return max(0, excess)


def prepare(connection: Connection, condition: Condition) -> None:
    """Fill the temporary tables that the payloads read, while all schemas are in view."""
    connection.execute(_query("spans"))
    leave_out(connection, [])
    make_plan(connection, PACKAGE_COUNT, MAX_PER_PERSON, condition)
    query = """
        select distinct binary_name
        from marts.fct_binaries semi join wanted_packages using (package)
    """
    binaries = fetch_column(connection, query)
    connection.execute(_query("binaries"), [json.dumps(source_packages(connection, binaries))])


def read_changes(forecast: Forecast, condition: Condition) -> Changes:
    since = earlier_day(forecast, None)
    answer = changes_since(since, condition, TOP_COUNT)
    return Changes(since, _records(forecast.connection.execute(answer.query, answer.parameters)))


def read_payloads(connection: Connection) -> dict[str, str]:
    """The JSON that the page parses at once, and what it leaves until a package is opened."""
    connection.execute(_query("shown"))
    return {name: read_records(connection, name)[0]["payload"] for name in ("lists", "details")}


def _records(result: Connection) -> list[Record]:
    columns, rows = columns_and_rows(result)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _query(name: str) -> str:
    return (_QUERIES / f"{name}.sql").read_text(encoding="utf-8")

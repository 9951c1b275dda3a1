"""Writes results to the schema ml, whose tables models/reports/_ml_sources.yml defines."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from warehouse.connection import Connection, fetch_value

if TYPE_CHECKING:
    import pandas as pd


def replace_rows(
    connection: Connection, table: str, frames: Iterable["pd.DataFrame"], **only: str
) -> None:
    """Replace a table's rows, or `only` those with the given values."""
    conditions = " and ".join(["true", *(f"{column} = ${column}" for column in only)])
    connection.execute(f"delete from ml.{table} where {conditions}", only)
    for frame in filter(len, frames):
        connection.register("incoming", frame.assign(**only))
        connection.execute(f"insert into ml.{table} by name from incoming")


def record_run(
    connection: Connection,
    command: str,
    task: str,
    fingerprint: str,
    seed: int,
    parameters: Mapping[str, object],
) -> None:
    connection.execute(
        "insert into ml.runs select count(*) + 1, ?, ?, ?, ?, ? from ml.runs",
        [command, task, fingerprint, seed, json.dumps(parameters)],
    )


def run_fingerprint(connection: Connection, command: str, task: str) -> str | None:
    """The data that the stored results of a command came from, if there are any."""
    query = "select arg_max(fingerprint, run_number) from ml.runs where command = ? and task = ?"
    fingerprint: str | None = fetch_value(connection, query, command, task)
    return fingerprint

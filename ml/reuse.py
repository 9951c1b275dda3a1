"""Tells when a stored forecast is the one that a new fit would give."""

import hashlib
import json
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ml.task import Task
from warehouse.connection import Connection, fetch_value

_LIBRARIES = ("duckdb", "numpy", "pandas", "scikit-learn", "scipy")


def inputs_hash(connection: Connection, task: Task, release_index: int, seed: int) -> str:
    """Of the rows that the model reads, and of the code that reads them."""
    query = task.default.examples.query_for(release_index)
    parts = (_rows_hash(connection, query), connection.sql(query).columns, _code_hash(), seed)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def forecast_hash(connection: Connection, task: Task) -> str:
    return _rows_hash(connection, f"from ml.{task.forecast_table}")


def reusable_run(connection: Connection, task: Task, inputs: str) -> dict[str, Any] | None:
    """The parameters of the last forecast, if it had these inputs and is still as it wrote it."""
    query = """
        select parameters from ml.runs where command = 'forecast' and task = ?
        order by run_number desc
    """
    run: dict[str, Any] = json.loads(fetch_value(connection, query, task.name) or "{}")
    is_same = run.get("inputs") == inputs and run["forecast"] == forecast_hash(connection, task)
    return run if is_same else None


def _rows_hash(connection: Connection, query: str) -> str:
    total = fetch_value(connection, f"select sum(hash(*columns(*))) from ({query})")
    return f"{(total or 0) % 2**64:016x}"


@cache
def _code_hash() -> str:
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()

"""Reads the features and outcomes in the schema training. Windows and sampling are set in SQL."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from ml.features import with_added_features
from ml.settings import Settings
from ml.task import Problem, Task
from warehouse.connection import Connection, fetch_value

_BATCH_ROWS = 50_000


def cutoffs(connection: Connection, table: str, flag: str = "true") -> dict[str, int]:
    """The names and indices of the cutoffs that have rows with a flag such as `is_eligible`."""
    query = f"select distinct release, cutoff_index from training.{table} where {flag}"
    return dict(connection.execute(f"{query} order by cutoff_index").fetchall())


def scorable_cutoffs(connection: Connection, task: Task, *, days: bool = False) -> dict[str, int]:
    """The releases with a known outcome, or else the `days` that lead up to the present."""
    is_release = "cutoff_index in (select release_index from marts.dim_releases)"
    # The present may borrow a later listing, so it is no fair test.
    is_wanted = f"not ({is_release}) and not is_forecast" if days else is_release
    flag = f"is_eligible and {is_wanted}"
    return cutoffs(connection, _table(task, days), flag)


def advice(connection: Connection, task: Task) -> str:
    """How to get the examples that the task lacks."""
    is_shallow = fetch_value(connection, "from raw.rejects where reason = 'shallow_clone'")
    if is_shallow and not task.needs_tracker:
        return "The clone is shallow: deepen it with `git fetch --unshallow`, and load it again."
    return f"Load {task.what_to_load}."


def _table(task: Task, days: bool) -> str:
    """What the baselines read. The paper's features are of releases alone."""
    return task.examples if days else task.paper_examples or task.examples


def read_past(connection: Connection, task: Task, table: str, index: int) -> pd.DataFrame:
    """The rows that a model for the cutoff with this index may learn from."""
    is_wanted = f"cutoff_index < {index} and {index} - cutoff_index <= training_releases"
    if task.known_date:
        day = f"select as_of_date from intermediate.int_cutoffs where cutoff_index = {index}"
        is_wanted += f" and {task.known_date} <= ({day})"
    return _as_frame(_select(connection, task, table, is_wanted).to_arrow_table())


def read_batches(
    connection: Connection, task: Task, index: int, flag: str = "true"
) -> Iterator[pd.DataFrame]:
    """The default model's rows of one cutoff, whose features need not fit in memory at once."""
    rows = _select(connection, task, task.examples, f"cutoff_index = {index} and {flag}")
    yield from map(_as_frame, rows.to_arrow_reader(_BATCH_ROWS))


def read_problem(
    connection: Connection, task: Task, index: int, settings: Settings
) -> tuple[Problem, pd.DataFrame]:
    """What the baselines and the paper's models may see, and the rows that they are scored on."""
    table = _table(task, bool(settings.test_days))
    eligible = _select(connection, task, table, f"cutoff_index = {index} and is_eligible")
    rows = _as_frame(eligible.to_arrow_table())
    past = read_past(connection, task, table, index)
    return Problem(past, without_outcomes(task, rows), settings), rows


def without_outcomes(task: Task, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns=rows.columns.intersection(task.outcomes))


def _select(connection: Connection, task: Task, table: str, condition: str) -> DuckDBPyRelation:
    is_default = table == task.examples
    rows = (
        with_added_features(connection, task.name, table)
        if is_default
        else f"from training.{table}"
    )
    return connection.sql(f"""
        select * exclude (training_releases) from ({rows})
        where {condition} order by {task.order}
    """)


def _as_frame(table: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    rows: pd.DataFrame = table.to_pandas(
        types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_list(kind) else None
    )
    return rows

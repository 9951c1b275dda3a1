"""The schema ml. Its tables are results, which any run may replace."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from warehouse.connection import Connection, fetch_value, table_names

if TYPE_CHECKING:
    import pandas as pd

# Table: its description, and each column's type and description.
_MODEL = {"model": ("varchar", "The model's name. `default` is the one that forecasts.")}
_RELEASE = {"release": ("varchar", "The release that is predicted.")}
_PACKAGE = _RELEASE | {"package": ("varchar", "The source package.")}
_DEVELOPER = _PACKAGE | {
    "developer": ("varchar", "A person, as in marts.dim_developers."),
    "rank": ("integer", "The person's place for this package. 1 is best; there are no ties."),
}
_TASK = {"task": ("varchar", "`bugs` or `developers`.")}
_TABLES = {
    "bug_scores": (
        "One row per model, release and eligible package of the latest backtest.",
        _MODEL | _PACKAGE | {"score": ("double", "The predicted bug count.")},
    ),
    "developer_scores": (
        "One row per model, release, eligible package and candidate of the latest backtest.",
        _MODEL | _DEVELOPER | {"score": ("double", "The model's own score. Higher is better.")},
    ),
    "metrics": (
        "One row per task, model, release and metric of the latest backtest.",
        _TASK
        | _MODEL
        | _RELEASE
        | {
            "metric": ("varchar", "The metric's name. One that is undefined has no row."),
            "value": ("double", "Its value."),
        },
    ),
    "bug_forecast": (
        "One row per package in the first release whose bug window is not fully observed.",
        _PACKAGE
        | {
            "expected_bugs": ("double", "Reports or fixes: see marts.dim_releases.bug_signal."),
            "rank": ("integer", "1 for the most expected bugs. Ties go by name."),
            "previous_bug_count": ("bigint", "The count one release earlier. Null if unknown."),
        },
    ),
    "developer_forecast": (
        "One row per package and candidate, for the first release whose cycle is not complete.",
        _DEVELOPER
        | {
            "probability": ("double", "That the person works on the package, if anybody does."),
            "releases_since_last": ("integer", "1 if they worked on it for the previous release."),
        },
    ),
    "comparisons": (
        "One row per release, pair of models and metric of the latest backtest.",
        _TASK
        | _RELEASE
        | _MODEL
        | {
            "baseline": ("varchar", "The model that it is compared with."),
            "metric": ("varchar", "The metric's name."),
            "difference": ("double", "The model's value less the baseline's."),
            "low": ("double", "The lower end of a 95% paired bootstrap interval."),
            "high": ("double", "Its upper end."),
            "p_value": ("double", "Of the two-sided Mann-Whitney U test."),
        },
    ),
    "runs": (
        "One row per run of a command on a task. The other tables hold the latest one's results.",
        {
            "run_number": ("integer", "Counts up from 1."),
            "command": ("varchar", "`evaluate` or `forecast`."),
        }
        | _TASK
        | {
            "fingerprint": ("varchar", "The data that it saw: training.build.fingerprint."),
            "seed": ("bigint", "The seed of everything random."),
            "parameters": ("json", "Its settings, and what each model chose for each release."),
        },
    ),
}


def replace_rows(
    connection: Connection, table: str, frames: Iterable["pd.DataFrame"], task: str | None = None
) -> None:
    """Replace a table's rows, or only those of one task."""
    _create_tables(connection)
    if task:
        connection.execute(f"delete from ml.{table} where task = ?", [task])
    else:
        connection.execute(f"delete from ml.{table}")
    for frame in frames:
        connection.register("incoming", frame)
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
    if "runs" not in table_names(connection, "ml"):
        return None
    query = "select arg_max(fingerprint, run_number) from ml.runs where command = ? and task = ?"
    fingerprint: str | None = fetch_value(connection, query, command, task)
    return fingerprint


def _create_tables(connection: Connection) -> None:
    connection.execute("create schema if not exists ml")
    existing = table_names(connection, "ml")
    for table, (description, columns) in _TABLES.items():
        if table in existing:
            continue
        definitions = ", ".join(f"{name} {kind}" for name, (kind, _) in columns.items())
        connection.execute(f"create table ml.{table} ({definitions})")
        comments = {f"table ml.{table}": description} | {
            f"column ml.{table}.{name}": text for name, (_, text) in columns.items()
        }
        for subject, text in comments.items():
            connection.execute(f"comment on {subject} is $${text}$$")

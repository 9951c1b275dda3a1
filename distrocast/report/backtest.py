"""The latest backtest, as far as it is of the current data."""

from collections.abc import Mapping
from dataclasses import dataclass

from distrocast.report.data import Record, read_records
from warehouse.connection import Connection


@dataclass(frozen=True)
class Backtest:
    is_stale: bool
    # By task.
    metrics: dict[str, list[Record]]
    comparisons: dict[str, list[Record]]
    attention: list[Record]


def read_backtest(connection: Connection, tasks: Mapping[str, bool]) -> Backtest:
    """`tasks` says of each task whether its backtest is current."""
    current = [task for task, is_current in tasks.items() if is_current]
    return Backtest(
        is_stale=len(current) < len(tasks),
        metrics={task: read_records(connection, "metrics", task) for task in current},
        comparisons={task: read_records(connection, "comparisons", task) for task in current},
        attention=read_records(connection, "attention_backtest"),
    )

"""How well forecasts did: the latest backtest, if it is of the current data, and past forecasts."""

from dataclasses import dataclass

from distrocast.outputs import backtested_tasks
from distrocast.report.data import Record, read_records
from distrocast.report.verdicts import HEADLINES, Verdict, judge
from warehouse.connection import Connection


@dataclass(frozen=True)
class TaskResult:
    metrics: list[Record]
    comparisons: list[Record]
    calibration: list[Record]
    verdict: Verdict | None


@dataclass(frozen=True)
class Backtest:
    is_stale: bool
    tasks: dict[str, TaskResult]
    attention: list[Record]
    scorecard: list[Record]
    outcomes: list[Record]


def read_backtest(connection: Connection) -> Backtest:
    is_current = backtested_tasks(connection)
    current = [task for task in dict.fromkeys([*HEADLINES, *is_current]) if is_current.get(task)]
    return Backtest(
        is_stale=len(current) < len(is_current),
        tasks={task: _read_task(connection, task) for task in current},
        attention=read_records(connection, "attention_backtest"),
        scorecard=read_records(connection, "scorecard"),
        outcomes=read_records(connection, "outcomes"),
    )


def _read_task(connection: Connection, task: str) -> TaskResult:
    metrics, comparisons, calibration = (
        read_records(connection, name, task) for name in ("metrics", "comparisons", "calibration")
    )
    return TaskResult(metrics, comparisons, calibration, judge(task, metrics, comparisons))

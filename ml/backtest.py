"""Scores models on releases whose outcomes are known, each from what came before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import pandas as pd

from ml.store import record_run, replace_rows, run_fingerprint
from ml.task import Task, TooLittleHistoryError
from ml.tasks import TASKS
from warehouse.builds import require_build
from warehouse.connection import reading, writing
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar

DEFAULT_TEST_RELEASE_COUNT = 3


@dataclass
class Backtest:
    task: Task
    scores: list[pd.DataFrame] = field(default_factory=list)
    # By model and release.
    metrics: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)

    def metric_rows(self) -> pd.DataFrame:
        rows = [
            (self.task.name, model, release, metric, float(value))
            for (model, release), values in self.metrics.items()
            for metric, value in values.items()
        ]
        return pd.DataFrame(rows, columns=["task", "model", "release", "metric", "value"])


def run_backtests(
    task_name: str | None, model_names: Sequence[str], test_releases: Sequence[str]
) -> list[Backtest]:
    """Run and store the backtests. Empty arguments ask for the defaults."""
    tasks = _select_tasks(task_name, model_names)
    with reading() as connection:
        fingerprint = require_build(connection)
        calendar = connection.sql("select release from marts.dim_releases order by release_index")
        releases = _select_releases([name for (name,) in calendar.fetchall()], test_releases)
        examples = [task.examples(connection) for task in tasks]
    backtests = [
        _backtest(task, rows, model_names, releases)
        for task, rows in zip(tasks, examples, strict=True)
    ]
    if releases and not any(backtest.metrics for backtest in backtests):
        raise UserError(f"Nothing could be scored on {', '.join(releases)}.")
    _store(backtests, fingerprint)
    return [backtest for backtest in backtests if backtest.metrics]


def _select_tasks(task_name: str | None, model_names: Sequence[str]) -> list[Task]:
    tasks = [task for task in TASKS if task_name in (None, task.name)]
    for name in model_names:
        if not any(name in task.models for task in tasks):
            known = " ".join(f"For {task.name}: {', '.join(task.models)}." for task in tasks)
            raise UserError(f"There is no model {name}. {known}")
    return [task for task in tasks if not model_names or task.models.keys() & set(model_names)]


def _select_releases(calendar: Sequence[str], wanted: Sequence[str]) -> list[str]:
    for name in wanted:
        if name.lower() not in map(str.lower, calendar):
            raise UserError(f"There is no release {name}. Loaded: {', '.join(calendar)}.")
    return [name for name in calendar if name.lower() in map(str.lower, wanted)]


def _backtest(
    task: Task, examples: pd.DataFrame, model_names: Sequence[str], releases: Sequence[str]
) -> Backtest:
    backtest = Backtest(task)
    eligible = examples[examples["is_eligible"]]
    scorable = list(eligible["release"].unique())
    if not scorable:
        note(
            f"Skipped {task.name}: a backtest needs two fully observed releases with "
            f"{task.name}. Load {task.what_to_load}."
        )
        return backtest
    if unscorable := [name for name in releases if name not in scorable]:
        note(
            f"Skipped {task.name} for {', '.join(unscorable)}: not fully observed, or no package "
            f"has a history by then. The latest that can be scored is {scorable[-1]}."
        )
    wanted = releases or scorable[-DEFAULT_TEST_RELEASE_COUNT:]
    names = [name for name in task.models if not model_names or name in model_names]
    steps = list(product([name for name in wanted if name in scorable], names))
    with progress_bar(f"Backtesting {task.name}") as report:
        for done, (release, name) in enumerate(steps):
            report(done, len(steps))
            rows = eligible[eligible["release"] == release]
            try:
                scores = task.models[name](*task.inputs(examples, rows))
            except TooLittleHistoryError:
                note(f"Skipped {name} for {release}: no earlier release to learn from.")
                continue
            scored, backtest.metrics[name, release] = task.score(rows, scores)
            backtest.scores.append(scored.assign(model=name))
    return backtest


def _store(backtests: Sequence[Backtest], fingerprint: str) -> None:
    by_task = {backtest.task.name: backtest for backtest in backtests}
    with writing() as connection:
        for task in TASKS:
            # Another task's results may stay beside the new ones only if the data is the same.
            if (
                task.name in by_task
                or run_fingerprint(connection, "evaluate", task.name) != fingerprint
            ):
                backtest = by_task.get(task.name, Backtest(task))
                replace_rows(connection, task.scores_table, backtest.scores)
                replace_rows(connection, "metrics", [backtest.metric_rows()], task.name)
            if task.name in by_task:
                record_run(connection, "evaluate", task.name, fingerprint)

"""Runs a task's default model, in the same way for a backtest and for a forecast."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.feature_families import columns_of
from ml.settings import Settings
from ml.task import Prediction, Problem, Task, TooLittleHistoryError
from warehouse.connection import Connection
from warehouse.terminal import note
from warehouse.threads import map_ahead

DEFAULT = "default"


def predict_default(task: Task, problem: Problem) -> Prediction:
    """With too little history to learn from, the task's simple baseline, and a line saying so."""
    try:
        return _predict(task, problem)
    except TooLittleHistoryError:
        return _fall_back(task, problem)


def forecast_rows(
    connection: Connection, task: Task, release_index: int, settings: Settings
) -> tuple[pd.DataFrame, Mapping[str, object]]:
    """A release's rows of the task's forecast table, and what the model chose."""
    default, source = task.default, task.default.examples
    past = source.read_past(connection, release_index)
    try:
        predict = default.fit(past, columns_of(default.families), settings.seed)
    except TooLittleHistoryError:
        target = pd.concat(source.read_targets(connection, release_index), ignore_index=True)
        prediction = _fall_back(task, Problem(past, target, settings))
        return default.forecast(target, prediction), prediction.parameters
    del past
    # In batches, because the features of a whole release need not fit in memory.
    parts = [part for _, part in map_ahead(predict, source.read_targets(connection, release_index))]
    rows = source.read(connection, release_index, f"release_index = {release_index}", default.shown)
    columns = {name: np.concatenate([p.columns[name] for p in parts]) for name in parts[0].columns}
    prediction = Prediction(np.concatenate([part.scores for part in parts]), columns=columns)
    return default.forecast(rows, prediction), {}


def ablations(task: Task, problem: Problem) -> dict[str, Prediction]:
    """The default model without each family of features in turn, by name."""
    try:
        return {f"without_{name}": _predict(task, problem, name) for name in task.default.families}
    except TooLittleHistoryError:
        return {}


def _predict(task: Task, problem: Problem, without: str | None = None) -> Prediction:
    columns = columns_of(task.default.families, without)
    return task.default.fit(problem.past, columns, problem.settings.seed)(problem.target)


def _fall_back(task: Task, problem: Problem) -> Prediction:
    baseline, release = task.default.baselines[0], problem.target["release"].iloc[0]
    note(
        f"Too little history to learn {task.name} for {release}, so `{DEFAULT}` is the simple "
        f"baseline `{baseline}`."
    )
    return replace(task.default.fallback(problem), parameters={"fallback": baseline})

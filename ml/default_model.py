"""Runs a task's default model, in the same way for a backtest and for a forecast."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from ml.feature_families import columns_of
from ml.settings import Settings
from ml.task import Prediction, Problem, Task, TooLittleHistoryError
from warehouse.connection import Connection
from warehouse.terminal import note

DEFAULT = "default"


def predict_default(task: Task, problem: Problem) -> Prediction:
    """With too little history to learn from, the task's simple baseline, and a line saying so."""
    default = task.default
    try:
        return default.predict(problem, columns_of(default.families))
    except TooLittleHistoryError:
        baseline, release = default.baselines[0], problem.target["release"].iloc[0]
        note(
            f"Too little history to learn {task.name} for {release}, so `{DEFAULT}` is the simple "
            f"baseline `{baseline}`."
        )
        return replace(default.fallback(problem), parameters={"fallback": baseline})


def forecast_rows(
    connection: Connection, task: Task, release_index: int, settings: Settings
) -> tuple[pd.DataFrame, Mapping[str, object]]:
    """A release's rows of the task's forecast table, and what the model chose."""
    source = task.default.examples
    examples = source.read(connection, release_index)
    rows = examples[examples["release_index"] == release_index]
    problem = source.problem(examples, rows, settings)
    prediction = predict_default(task, problem)
    return task.default.forecast(problem.target, prediction), prediction.parameters


def ablations(task: Task, problem: Problem) -> dict[str, Prediction]:
    """The default model without each family of features in turn, by name."""
    families = task.default.families
    try:
        return {
            f"without_{name}": task.default.predict(problem, columns_of(families, without=name))
            for name in families
        }
    except TooLittleHistoryError:
        return {}

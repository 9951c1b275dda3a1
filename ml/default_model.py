"""Runs a task's default model, in the same way for a backtest and for a forecast."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.estimators import Estimator, fit_estimator
from ml.examples import read_batches, read_past, without_outcomes
from ml.features import Families, columns_of, read_families, refuse_unknown_tasks
from ml.settings import Settings
from ml.task import Prediction, Predictor, Problem, Task, TooLittleHistoryError
from ml.tasks import TASKS
from warehouse.connection import Connection, another
from warehouse.terminal import note
from warehouse.threads import map_ahead

DEFAULT = "default"
# Starts the name of the default model less a family of features.
ABLATED = "without_"
# The models that learn from the default's table: None for the default itself, else an estimator.
Learners = Mapping[str, Estimator | None]
_DEFAULT_ALONE: Learners = {DEFAULT: None}
# A cutoff's rows, and their predictions by model.
Predicted = tuple[pd.DataFrame, dict[str, Prediction]]


def predict_cutoff(
    shared: Connection,
    task: Task,
    index: int,
    settings: Settings,
    flag: str = "true",
    learners: Learners = _DEFAULT_ALONE,
) -> Predicted:
    """Predicts the cutoff's rows that have the flag. Safe to call from any thread."""
    with another(shared) as connection:
        refuse_unknown_tasks(connection, [each.name for each in TASKS])
        return predict(
            task,
            read_families(connection, task.name),
            # Passed on unnamed, so that `predict` can let the past rows go.
            read_past(connection, task, task.examples, index),
            read_batches(connection, task, index, flag),
            settings,
            learners,
        )


def predict(
    task: Task,
    families: Families,
    past: pd.DataFrame,
    batches: Iterable[pd.DataFrame],
    settings: Settings,
    learners: Learners = _DEFAULT_ALONE,
) -> Predicted:
    fitted: dict[str, Predictor] = {}
    for name, estimator in learners.items():
        with suppress(TooLittleHistoryError):
            if estimator is None:
                fitted |= _fit_default(task, families, past, settings)
            else:
                columns = columns_of(families)
                fitted[name] = fit_estimator(name, estimator, task, past, columns, settings.seed)
    if DEFAULT in learners and DEFAULT not in fitted:
        rows = pd.concat(batches, ignore_index=True)
        target = without_outcomes(task, rows)
        others = {name: predictor(target) for name, predictor in fitted.items()}
        return rows, {DEFAULT: _fall_back(task, past, target, settings), **others}
    del past

    def predict_batch(batch: pd.DataFrame) -> Predicted:
        target = without_outcomes(task, batch)
        kept = batch[[*task.kept_columns, *task.outcomes]].copy()
        return kept, {name: predictor(target) for name, predictor in fitted.items()}

    parts = [part for _, part in map_ahead(predict_batch, batches)]
    rows = pd.concat([kept for kept, _ in parts], ignore_index=True)
    return rows, {name: _joined([by_model[name] for _, by_model in parts]) for name in fitted}


def _fit_default(
    task: Task, families: Families, past: pd.DataFrame, settings: Settings
) -> dict[str, Predictor]:
    fitted = {DEFAULT: task.fit(past, families, settings.seed)}
    for name in families if settings.ablation else ():
        fitted[ABLATED + name] = _fit_without(name, task, families, past, settings.seed)
    return fitted


def _fit_without(
    family: str, task: Task, families: Families, past: pd.DataFrame, seed: int
) -> Predictor:
    """The family's values are erased too, since a model may read a column by its name."""
    erased = dict.fromkeys(families[family], np.nan)
    others = {name: columns for name, columns in families.items() if name != family}
    predictor = task.fit(past.assign(**erased), others, seed)
    return lambda rows: predictor(rows.assign(**erased))


def _joined(parts: Sequence[Prediction]) -> Prediction:
    columns = {name: np.concatenate([p.columns[name] for p in parts]) for name in parts[0].columns}
    return Prediction(np.concatenate([part.scores for part in parts]), columns=columns)


def _fall_back(
    task: Task, past: pd.DataFrame, target: pd.DataFrame, settings: Settings
) -> Prediction:
    baseline, day = task.fallback_name or task.baseline, target["as_of_date"].min()
    note(
        f"Too little history to learn {task.name} as of {day}, so `{DEFAULT}` is the simple "
        f"baseline `{baseline}`."
    )
    prediction = task.fallback(Problem(past, target, settings))
    return replace(prediction, parameters={"fallback": baseline})

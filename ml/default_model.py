"""Runs a task's default model, in the same way for a backtest and for a forecast."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.examples import read_batches, read_past, without_outcomes
from ml.features import Families, read_families, refuse_unknown_tasks
from ml.settings import Settings
from ml.task import Prediction, Predictor, Problem, Task, TooLittleHistoryError
from ml.tasks import TASKS
from warehouse.connection import Connection, another
from warehouse.terminal import note
from warehouse.threads import map_ahead

DEFAULT = "default"
# A cutoff's rows, and their predictions by model: the default and any ablations of it.
Predicted = tuple[pd.DataFrame, dict[str, Prediction]]


def predict_cutoff(
    shared: Connection, task: Task, index: int, settings: Settings, flag: str = "true"
) -> Predicted:
    """Predicts the cutoff's rows that have the flag. Safe to call from any thread."""
    with another(shared) as connection:
        refuse_unknown_tasks(connection, [each.name for each in TASKS])
        families = read_families(connection, task.name)
        batches = read_batches(connection, task, index, flag)
        # Passed on unnamed, so that `predict` can let the past rows go.
        return predict(
            task, families, read_past(connection, task, task.examples, index), batches, settings
        )


def predict(
    task: Task,
    families: Families,
    past: pd.DataFrame,
    batches: Iterable[pd.DataFrame],
    settings: Settings,
) -> Predicted:
    try:
        fitted = {DEFAULT: task.fit(past, families, settings.seed)}
        for name in families if settings.ablation else ():
            fitted[f"without_{name}"] = _fit_without(name, task, families, past, settings.seed)
    except TooLittleHistoryError:
        rows = pd.concat(batches, ignore_index=True)
        return rows, {DEFAULT: _fall_back(task, past, without_outcomes(task, rows), settings)}
    del past

    def predict_batch(batch: pd.DataFrame) -> Predicted:
        target = without_outcomes(task, batch)
        kept = batch[[*task.kept_columns, *task.outcomes]].copy()
        return kept, {name: predictor(target) for name, predictor in fitted.items()}

    parts = [part for _, part in map_ahead(predict_batch, batches)]
    rows = pd.concat([kept for kept, _ in parts], ignore_index=True)
    return rows, {name: _joined([by_model[name] for _, by_model in parts]) for name in fitted}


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
    baseline, day = task.fallback_name or task.baselines[0], target["as_of_date"].min()
    note(
        f"Too little history to learn {task.name} as of {day}, so `{DEFAULT}` is the simple "
        f"baseline `{baseline}`."
    )
    prediction = task.fallback(Problem(past, target, settings))
    return replace(prediction, parameters={"fallback": baseline})

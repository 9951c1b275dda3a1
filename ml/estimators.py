"""Fits any scikit-learn estimator or pipeline on a task's examples."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from ml.task import Prediction, Predictor, Scores, Task, TooLittleHistoryError
from warehouse.errors import UserError

# scikit-learn has no types, and does not require its own base class.
Estimator = Any


def require_estimator(name: str, estimator: Estimator) -> None:
    if isinstance(estimator, type):
        raise UserError(f"{name} is a class. Pass an instance: {estimator.__name__}().")
    can_fit = all(hasattr(estimator, each) for each in ("fit", "get_params", "__sklearn_tags__"))
    if not (can_fit and hasattr(estimator, "predict")):
        raise UserError(
            f"{name} is a {type(estimator).__name__}, not a scikit-learn regressor or classifier. "
            "A class of your own needs fit and predict, and BaseEstimator as its base."
        )


def feature_frame(rows: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Floats throughout: a boolean is 0 or 1, and an unknown value is NaN."""
    values = rows[list(columns)].to_numpy(float, na_value=np.nan)
    return pd.DataFrame(values, rows.index, list(columns), copy=False)


def fit_estimator(
    name: str,
    estimator: Estimator,
    task: Task,
    past: pd.DataFrame,
    columns: Sequence[str],
    seed: int,
) -> Predictor:
    """Fits a copy. A regressor learns the label, and a classifier whether it is above zero."""
    labels = past[task.label].to_numpy(float)
    if is_classifier(estimator):
        labels = (labels > 0).astype(int)
    if not len(labels) or (is_classifier(estimator) and not np.ptp(labels)):
        raise TooLittleHistoryError
    model = clone(estimator)
    unseeded = [
        key
        for key, value in model.get_params().items()
        if key.rpartition("__")[2] == "random_state" and value is None
    ]
    model.set_params(**dict.fromkeys(unseeded, seed))
    features = feature_frame(past, columns)
    fills = _fills(model, features)
    weights = {}
    if task.weight and (parameter := _weight_parameter(model)):
        weights[parameter] = past[task.weight].to_numpy(float)
    with _blaming(name):
        model.fit(features.fillna(fills), labels, **weights)
    # Batches come from several threads, which an estimator need not be ready for.
    one_at_a_time = Lock()

    def predict(rows: pd.DataFrame) -> Prediction:
        with one_at_a_time, _blaming(name):
            scores = _scores(model, feature_frame(rows, columns).fillna(fills))
        if scores.shape != (len(rows),) or not np.isfinite(scores).all():
            raise UserError(f"{name} must predict one finite number for each row.")
        return Prediction(scores.clip(0, 1) if task.judges_chances else scores)

    return predict


def _scores(model: Estimator, features: pd.DataFrame) -> Scores:
    if is_classifier(model) and hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(features), float)[:, 1]
    if is_classifier(model) and hasattr(model, "decision_function"):
        return np.asarray(expit(model.decision_function(features)), float)
    return np.asarray(model.predict(features), float).ravel()


def _fills(model: Estimator, features: pd.DataFrame) -> dict[Hashable, float]:
    """Even a learner that takes unknown values may fail on a column that has no others."""
    if _takes_missing_values(model):
        return dict.fromkeys(features.columns[features.isna().all()], 0)
    return features.median().fillna(0).to_dict()


def _takes_missing_values(model: Estimator) -> bool:
    """A pipeline's tags do not say. It does if it holds an imputer, or if all of its steps do."""
    if any(key.endswith("__missing_values") for key in model.get_params()):
        return True
    if isinstance(model, Pipeline):
        steps = (step for _, step in model.steps if step not in (None, "passthrough"))
        return all(map(_takes_missing_values, steps))
    return hasattr(model, "__sklearn_tags__") and bool(get_tags(model).input_tags.allow_nan)


def _weight_parameter(model: Estimator) -> str | None:
    if isinstance(model, Pipeline):
        name, last = model.steps[-1]
        return (inner := _weight_parameter(last)) and f"{name}__{inner}"
    return "sample_weight" if has_fit_parameter(model, "sample_weight") else None


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"This came from the estimator {name}.")
        raise

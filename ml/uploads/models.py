"""Models of the chance that a package gets no upload in a cycle."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ml.task import Prediction, Predictor, Problem, TooLittleHistoryError

# Of idle cycles and of busy ones, below which a fit is worse than `idle_rate`.
FEWEST_CASES = 200
_SILENCE_DAYS = (90, 180, 365, 730)


def idle_rate(problem: Problem) -> Prediction:
    """How often packages that had been silent for about as long then got no upload."""
    past, size = _silences(problem.past), len(_SILENCE_DAYS) + 1
    idle = np.bincount(past, problem.past["is_idle"].to_numpy(float), size)
    # Two imagined cases, in which a longer silence is likelier to last, decide an empty band.
    prior = np.arange(1, size + 1) / (size + 1)
    rates = (idle + 2 * prior) / (np.bincount(past, minlength=size) + 2)
    return Prediction(rates[_silences(problem.target)])


def fit(past: pd.DataFrame, columns: Sequence[str], seed: int) -> Predictor:
    from ml.learners import fit_chances, matrix, recency_weights

    labels = past["is_idle"].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_CASES:
        raise TooLittleHistoryError
    chances = fit_chances(matrix(past, columns), labels, recency_weights(past), seed)
    return lambda rows: Prediction(chances(matrix(rows, columns)))


def _silences(rows: pd.DataFrame) -> NDArray[np.intp]:
    """The band of each package's time since an upload. With none, it is the last."""
    bands: NDArray[np.intp] = np.digitize(rows["days_since_upload"].to_numpy(float), _SILENCE_DAYS)
    return bands

"""The learner of the default models: boosted trees and a linear model, averaged.

Trees find interactions, and the linear model steadies them where history is short. Everything is
fitted on past rows alone, so a target row's prediction does not depend on the other target rows.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from ml.task import Scores, TooLittleHistoryError
from ml.threads import one_thread

Matrix = NDArray[np.floating[Any]]
Fitted = Callable[[Matrix], Scores]

# With fewer past rows of either label, a fit is worse than the simple baseline.
_FEWEST_CASES = 200
# The weight of a past release, relative to the release after it.
_RELEASE_WEIGHT = 0.85
_TREES = {
    "min_samples_leaf": 40,
    "l2_regularization": 10,
    "max_features": 0.3,
    "max_bins": 63,
    "early_stopping": False,
}
_LARGE_TREES = {"max_iter": 120, "learning_rate": 0.07, "max_leaf_nodes": 24}
SMALL_TREES = {"max_iter": 36, "learning_rate": 0.1, "max_leaf_nodes": 8}
# Closer together at the top, where the busiest packages and people are.
_BIN_QUANTILES = np.concatenate([np.linspace(0, 1, 48), [0.99, 0.995, 0.999]])
# The linear model and the bin edges are fitted on a sample, as more rows change them little.
_SAMPLE_ROWS = 50_000
_BATCH_ROWS = 20_000
# Predictions are rounded, because a matrix product's last digits depend on a row's position.
_DIGITS = 9


def recency_weights(past: pd.DataFrame) -> Scores:
    ages = past["cutoff_index"].max() - past["cutoff_index"]
    weights: Scores = np.power(_RELEASE_WEIGHT, ages.to_numpy(float))
    return weights


def matrix(rows: pd.DataFrame, columns: Sequence[str]) -> Matrix:
    return rows[list(columns)].to_numpy(np.float32, na_value=np.nan)


def fit_label(
    past: pd.DataFrame, label: str, columns: Sequence[str], seed: int, weights: Scores | float = 1
) -> Callable[[pd.DataFrame], Scores]:
    """Learns the chance that a column is true, with more weight on recent releases."""
    labels = past[label].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < _FEWEST_CASES:
        raise TooLittleHistoryError
    chances = fit_chances(matrix(past, columns), labels, recency_weights(past) * weights, seed)
    return lambda rows: chances(matrix(rows, columns))


def fit_chances(
    past: Matrix,
    labels: NDArray[np.bool_],
    weights: Scores,
    seed: int,
    tree_size: Mapping[str, float] = _LARGE_TREES,
) -> Fitted:
    """Learns the chance of a row's label.

    The linear model has separate slopes for the rows whose first column is missing.
    """
    encoding = _Encoding(past)
    trees = HistGradientBoostingClassifier(random_state=seed, **tree_size, **_TREES)
    linear = LogisticRegression(C=0.02, solver="newton-cholesky")

    def terms(rows: Matrix) -> Matrix:
        logs, is_missing = encoding.logs(rows), np.isnan(rows[:, :1])
        return np.hstack([logs, logs * is_missing, is_missing])

    # Drawn from each class, so that a rare one is never left out.
    drawn = np.concatenate([np.flatnonzero(labels == c)[:: _stride(past)] for c in (False, True)])
    with one_thread():
        trees.fit(encoding.bins(past), labels, sample_weight=weights)
        linear.fit(terms(past[drawn]), labels[drawn], sample_weight=weights[drawn])

    def chances(rows: Matrix) -> Scores:
        logits = trees.decision_function(encoding.bins(rows)) + linear.decision_function(
            terms(rows)
        )
        mean: Scores = expit(logits / 2)
        return mean

    return partial(_in_batches, chances)


def fit_log_factors(past: Matrix, ratios: Scores, weights: Scores, seed: int) -> Fitted:
    """Learns the logarithm of a row's expected ratio, under a Poisson loss."""
    encoding = _Encoding(past)
    trees = HistGradientBoostingRegressor("poisson", random_state=seed, **SMALL_TREES, **_TREES)
    linear = PoissonRegressor(alpha=0.1, solver="newton-cholesky")

    def terms(values: Matrix) -> Matrix:
        return np.hstack([encoding.logs(values), np.isnan(values)])

    with one_thread():
        trees.fit(encoding.bins(past), ratios, sample_weight=weights)
        linear.fit(terms(past), ratios, sample_weight=weights)

    def log_factors(rows: Matrix) -> Scores:
        mean: Scores = np.log(trees.predict(encoding.bins(rows)) * linear.predict(terms(rows))) / 2
        return mean

    return partial(_in_batches, log_factors)


def fit_shares(past: Matrix, shares: Scores, weights: Scores, seed: int) -> Fitted:
    """Learns a row's expected share, with trees alone."""
    encoding = _Encoding(past)
    trees = HistGradientBoostingRegressor(
        max_iter=50, max_leaf_nodes=12, min_samples_leaf=40, early_stopping=False, random_state=seed
    )
    with one_thread():
        trees.fit(encoding.bins(past), shares, sample_weight=weights)
    return partial(_in_batches, lambda rows: trees.predict(encoding.bins(rows)))


def _in_batches(predict: Fitted, rows: Matrix) -> Scores:
    with one_thread():
        parts = list(map(predict, np.array_split(rows, 1 + len(rows) // _BATCH_ROWS)))
    rounded: Scores = np.concatenate(parts).round(_DIGITS)
    return rounded


class _Encoding:
    """Puts columns on scales that suit each learner. A value never goes beyond the past's range."""

    def __init__(self, past: Matrix) -> None:
        sample = past[:: _stride(past)]
        known = [column[~np.isnan(column)] for column in sample.T]
        # scikit-learn's own binning of weighted rows takes longer than the fit.
        self._edges = [
            np.unique(np.quantile(values, _BIN_QUANTILES, method="lower") if len(values) else 0)
            for values in known
        ]
        self._highest = np.nan_to_num(np.fmax.reduce(past, axis=0))
        # Added before the logarithm, so that zero has one. Shares need less than counts.
        self._floors = np.where(self._highest > 1, 0.3, 0.02)
        logs = self._unscaled_logs(sample)
        self._means, self._spreads = logs.mean(axis=0), logs.std(axis=0) + 0.1

    def bins(self, rows: Matrix) -> Matrix:
        binned = np.empty(rows.shape, order="F")
        for number, (edges, column) in enumerate(zip(self._edges, rows.T, strict=True)):
            binned[:, number] = np.where(np.isnan(column), -1, np.searchsorted(edges, column))
        return binned

    def logs(self, rows: Matrix) -> Matrix:
        scaled: Matrix = (self._unscaled_logs(rows) - self._means) / self._spreads
        return scaled

    def _unscaled_logs(self, rows: Matrix) -> Matrix:
        logs: Matrix = np.log(np.nan_to_num(rows).clip(0, self._highest) + self._floors)
        return logs


def _stride(rows: Matrix) -> int:
    return 1 + len(rows) // _SAMPLE_ROWS

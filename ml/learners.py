"""The learner of the default models: boosted trees and a smooth model, averaged.

Trees find interactions, and the smooth model steadies them where history is short. Everything is
fitted on past rows alone, so a target row's prediction does not depend on the other target rows.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.neural_network import MLPClassifier

from ml.task import Scores, TooLittleHistoryError
from ml.threads import one_thread
from warehouse.threads import background

Matrix = NDArray[np.floating[Any]]
Fitted = Callable[[Matrix], Scores]
Labels = NDArray[np.bool_]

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
_LARGE_TREES = {"max_iter": 80, "learning_rate": 0.1, "max_leaf_nodes": 24}
SMALL_TREES = {"max_iter": 36, "learning_rate": 0.1, "max_leaf_nodes": 8}
# Closer together at the top, where the busiest packages and people are.
_BIN_QUANTILES = np.concatenate([np.linspace(0, 1, 48), [0.99, 0.995, 0.999]])
_NUMBERS_BY_LEADING_BITS = (np.arange(1 << 16, dtype=np.uint32) << 16).view(np.float32)
# The linear model and the bin edges are fitted on a sample, as more rows change them little.
_SAMPLE_ROWS = 50_000
_BATCH_ROWS = 5_000
_NETWORK = {"hidden_layer_sizes": (64,), "alpha": 0.3, "learning_rate_init": 0.002}
# The network takes about this many steps of this many rows, within a range of passes over the past.
_STEP_COUNT, _STEP_ROWS, _PASSES = 1000, 512, (4, 30)
# Predictions are rounded, because a matrix product's last digits depend on a row's position.
_DIGITS = 9


def recency_weights(past: pd.DataFrame) -> Scores:
    ages = past["cutoff_index"].max() - past["cutoff_index"]
    weights: Scores = np.power(_RELEASE_WEIGHT, ages.to_numpy(float))
    return weights


def matrix(rows: pd.DataFrame, columns: Sequence[str]) -> Matrix:
    return rows[list(columns)].to_numpy(np.float32, na_value=np.nan)


def fit_linear(terms: Matrix, labels: Labels, weights: Scores, seed: int) -> Fitted:
    """Learns log odds, with separate slopes for the rows whose first column is missing."""

    def with_slopes(rows: Matrix) -> Matrix:
        return np.hstack([rows, rows[:, :-1] * rows[:, -1:]])

    # Drawn from each class, so that a rare one is never left out.
    drawn = np.concatenate([np.flatnonzero(labels == c)[:: _stride(terms)] for c in (False, True)])
    linear = LogisticRegression(C=0.02, solver="newton-cholesky")
    linear.fit(with_slopes(terms[drawn].astype(float)), labels[drawn], weights[drawn])
    return lambda rows: linear.decision_function(with_slopes(rows))


def fit_network(terms: Matrix, labels: Labels, weights: Scores, seed: int) -> Fitted:
    """Learns log odds with one hidden layer."""
    step_rows = min(_STEP_ROWS, len(terms))
    network = MLPClassifier(
        batch_size=step_rows, random_state=np.random.RandomState(seed), **_NETWORK
    )
    for _ in range(int(np.clip(_STEP_COUNT * step_rows / len(terms), *_PASSES))):
        network.partial_fit(terms, labels, weights / weights.mean(), classes=[False, True])
    return lambda rows: logit(network.predict_proba(rows)[:, 1].clip(1e-9, 1 - 1e-9))


SmoothLearner = Callable[[Matrix, Labels, Scores, int], Fitted]


def fit_label(
    past: pd.DataFrame,
    label: str,
    columns: Sequence[str],
    seed: int,
    weights: Scores | float = 1,
    smooth: SmoothLearner = fit_linear,
) -> Callable[[pd.DataFrame], Scores]:
    """Learns the chance that a column is true, with more weight on recent releases."""
    labels = past[label].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < _FEWEST_CASES:
        raise TooLittleHistoryError
    weights = recency_weights(past) * weights
    chances = fit_chances(matrix(past, columns), labels, weights, seed, smooth=smooth)
    return lambda rows: chances(matrix(rows, columns))


def fit_chances(
    past: Matrix,
    labels: Labels,
    weights: Scores,
    seed: int,
    tree_size: Mapping[str, float] = _LARGE_TREES,
    smooth: SmoothLearner = fit_linear,
) -> Fitted:
    """Learns the chance of a row's label."""
    encoding = _Encoding(past)
    trees = HistGradientBoostingClassifier(random_state=seed, **tree_size, **_TREES)

    def terms(rows: Matrix) -> Matrix:
        """The last says whether the first column is missing."""
        return np.hstack([encoding.logs(rows), np.isnan(rows[:, :1])])

    with one_thread(), background() as pool:
        smooth_fit = pool.submit(lambda: smooth(terms(past), labels, weights, seed))
        trees.fit(encoding.bins(past), labels, sample_weight=weights)
        smooth_logits = smooth_fit.result()

    def chances(rows: Matrix) -> Scores:
        # In double precision, so that rounding can hide what a row's position changes.
        logits = smooth_logits(terms(rows).astype(float))
        mean: Scores = expit((logits + trees.decision_function(encoding.bins(rows))) / 2)
        return mean

    return partial(_in_batches, chances)


def fit_log_factors(past: Matrix, ratios: Scores, weights: Scores, seed: int) -> Fitted:
    """Learns the logarithm of a row's expected ratio, under a Poisson loss."""
    encoding = _Encoding(past)
    trees = HistGradientBoostingRegressor("poisson", random_state=seed, **SMALL_TREES, **_TREES)
    linear = PoissonRegressor(alpha=0.1, solver="newton-cholesky")

    def terms(values: Matrix) -> Matrix:
        return np.hstack([encoding.logs(values), np.isnan(values)], dtype=float)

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
        self._bins = [_bin_table(values) for values in known]
        self._lowest = np.fmin(np.fmin.reduce(past, axis=0), 0)
        self._highest = np.fmax(np.fmax.reduce(past, axis=0), 0)
        # Added before the logarithm, so that zero has one. Shares need less than counts.
        self._floors = np.where(self._highest - self._lowest > 1, 0.3, 0.02).astype(past.dtype)
        logs = self._unscaled_logs(sample)
        self._means, self._spreads = logs.mean(axis=0), logs.std(axis=0) + 0.1

    def bins(self, rows: Matrix) -> Matrix:
        binned = np.empty(rows.shape, order="F")
        for number, (table, column) in enumerate(zip(self._bins, rows.T, strict=True)):
            binned[:, number] = table[_leading_bits(column)]
        return binned

    def logs(self, rows: Matrix) -> Matrix:
        scaled: Matrix = (self._unscaled_logs(rows) - self._means) / self._spreads
        return scaled

    def _unscaled_logs(self, rows: Matrix) -> Matrix:
        within = np.minimum(np.fmax(rows, self._lowest), self._highest)
        logs: Matrix = np.log(within - self._lowest + self._floors)
        return logs


def _bin_table(values: Matrix) -> NDArray[np.int8]:
    """A bin for each pattern of leading bits, since a look-up is far quicker than a search."""
    edges = np.quantile(values, _BIN_QUANTILES, method="lower") if len(values) else np.zeros(1)
    edges = np.unique(_NUMBERS_BY_LEADING_BITS[_leading_bits(edges)])
    bins = np.searchsorted(edges, _NUMBERS_BY_LEADING_BITS).astype(np.int8)
    return np.where(np.isnan(_NUMBERS_BY_LEADING_BITS), -1, bins)


def _leading_bits(values: Matrix) -> NDArray[np.uint32]:
    """The first 16 of a float's 32. They tell apart numbers that differ by 1%."""
    return np.ascontiguousarray(values, np.float32).view(np.uint32) >> np.uint32(16)


def _stride(rows: Matrix) -> int:
    return 1 + len(rows) // _SAMPLE_ROWS

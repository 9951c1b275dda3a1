"""The default model of bug counts: a learned rate, times a learned correction.

Quiet packages are ranked by their chance of any bug, which one burst of bugs cannot sway.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.bugs.intervals import intervals
from ml.bugs.models import smoothing
from ml.feature_families import BUG_DAY_RATES, BUG_RATES
from ml.task import Prediction, Problem, Scores, TooLittleHistoryError

# Windows with a bug, over all packages, below which a fit is worse than smoothing.
FEWEST_BUSY_WINDOWS = 200
# The correction applies by half at this rate. Busier packages are too few to learn one from.
_HALF_CORRECTED_RATE = 10
# At this rate, the chance of any bug decides half of a forecast. At the top it tells nothing.
_HALF_QUIET_RATE = 2
# With fewer windows that have no bug, that chance is not learned.
_FEWEST_EMPTY_WINDOWS = 200
_LOWEST_RATE = 0.001
_RATE_STEPS = 100


def predict(problem: Problem, columns: Sequence[str]) -> Prediction:
    from ml.learners import SMALL_TREES, chances, log_factors, matrix, recency_weights

    past = problem.past
    counts = past["bug_count"].to_numpy(float)
    if np.count_nonzero(counts) < FEWEST_BUSY_WINDOWS or _is_constant(past):
        raise TooLittleHistoryError
    rows, size = pd.concat([past, problem.target]), len(past)
    weights = recency_weights(problem)
    rate_columns = [name for name in columns if name in BUG_RATES + BUG_DAY_RATES]
    terms = np.column_stack(
        [rows[rate_columns].fillna(0), rows["days_since_bug"].notna(), np.ones(len(rows))]
    ).astype(float)
    # Large counts come in bursts, so each of their bugs is weaker evidence.
    smoothed = past["smoothed_bug_count"].to_numpy(float)
    rates = _LOWEST_RATE + _additive_rates(terms, counts, weights / np.sqrt(1 + smoothed))

    features = np.column_stack([matrix(rows, columns), rates])
    exposures = weights * rates[:size] / np.sqrt(1 + rates[:size])
    seed = problem.settings.seed
    logs = log_factors(features[:size], counts / rates[:size], exposures, features, seed)
    expected = rates * np.exp(logs * _HALF_CORRECTED_RATE / (_HALF_CORRECTED_RATE + rates))
    if np.count_nonzero(counts == 0) >= _FEWEST_EMPTY_WINDOWS:
        any_bug = chances(features[:size], counts > 0, weights, features, seed, SMALL_TREES)
        quietness = 1 / (1 + (rates / _HALF_QUIET_RATE) ** 2)
        expected *= (_as_counts(any_bug, expected[:size]) / expected) ** quietness
    return Prediction(expected[size:], columns=intervals(expected[:size], counts, expected[size:]))


def fallback(problem: Problem) -> Prediction:
    expected = smoothing(problem).scores
    past_expected = smoothing(replace(problem, target=problem.past)).scores
    counts = problem.past["bug_count"].to_numpy(float)
    return Prediction(expected, columns=intervals(past_expected, counts, expected))


def _is_constant(past: pd.DataFrame) -> bool:
    """Whether every package always had the same count, which smoothing predicts exactly."""
    return bool(np.allclose(past["bug_count"], past["smoothed_bug_count"]))


def _as_counts(scores: Scores, past_expected: Scores) -> Scores:
    """For each score, the expected count that has the same rank among the first rows."""
    past_scores = scores[: len(past_expected)]
    by_score = pd.Series(np.sort(past_expected)).groupby(np.sort(past_scores)).mean()
    counts: Scores = np.interp(scores, by_score.index, by_score)
    return counts


def _additive_rates(terms: Scores, counts: Scores, weights: Scores) -> Scores:
    """The best sum of the terms with no negative weight, fitted by EM on the first rows.

    Unlike a tree, a sum follows a package to counts higher than any that it has seen.
    """
    past = terms[: len(counts)]
    totals = np.maximum(np.einsum("i,ij->j", weights, past), 1e-9)
    slopes = (weights * counts).sum() / totals / terms.shape[1]
    for _ in range(_RATE_STEPS):
        surprises = weights * counts / (np.einsum("ij,j->i", past, slopes) + 1e-9)
        slopes *= np.einsum("i,ij->j", surprises, past) / totals
    rates: Scores = np.einsum("ij,j->i", terms, slopes).round(9)
    return rates

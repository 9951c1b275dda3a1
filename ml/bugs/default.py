"""The default model of bug counts: a learned rate, times a learned correction.

Quiet packages are ranked by their chance of any bug, which one burst of bugs cannot sway.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.bugs.intervals import fit_intervals
from ml.bugs.models import smoothing
from ml.features import Families, columns_of
from ml.learners import SMALL_TREES, fit_chances, fit_log_factors, matrix, recency_weights
from ml.task import Prediction, Predictor, Problem, Scores, TooLittleHistoryError
from ml.threads import one_thread
from warehouse.threads import background

# With fewer past rows that have a bug, a fit is worse than `smoothing`.
_FEWEST_BUSY_WINDOWS = 200
# The correction fades as the rate grows, to half at this rate: busy packages are too few to learn
# one from.
_HALF_CORRECTED_RATE = 10
# The chance of any bug decides half of the forecast at this rate, and less above it, where nearly
# every package has a bug.
_HALF_QUIET_RATE = 2
# With fewer past rows that have no bug, that chance is not learned.
_FEWEST_EMPTY_WINDOWS = 200
# The busiest packages are too few to fit well, so up to half of their forecast is `smoothing`. That
# share is a quarter at this count.
_HALF_SMOOTHED_COUNT = 5
_LOWEST_SMOOTHED = 0.01
_LOWEST_RATE = 0.001
_RATE_STEPS = 100


def fit(past: pd.DataFrame, families: Families, seed: int) -> Predictor:
    columns = columns_of(families)
    counts = past["bug_count"].to_numpy(float)
    if np.count_nonzero(counts) < _FEWEST_BUSY_WINDOWS or _is_constant(past):
        raise TooLittleHistoryError
    weights = recency_weights(past)
    # Large counts come in bursts, so each of their bugs is weaker evidence.
    smoothed = past["smoothed_bug_count"].to_numpy(float, na_value=0)
    slopes = _fit_slopes(_rate_terms(past, families), counts, weights / np.sqrt(1 + smoothed))

    def with_rates(rows: pd.DataFrame) -> tuple[Scores, Scores]:
        rates = _LOWEST_RATE + np.einsum("ij,j->i", _rate_terms(rows, families), slopes).round(9)
        return np.column_stack([matrix(rows, columns), rates]), rates

    past_features, past_rates = with_rates(past)
    exposures = weights * past_rates / np.sqrt(1 + past_rates)
    knows_quiet = np.count_nonzero(counts == 0) >= _FEWEST_EMPTY_WINDOWS

    def fit_any_bug() -> tuple[Callable[[Scores], Scores], Scores]:
        chances = fit_chances(past_features, counts > 0, weights, seed, SMALL_TREES)
        return chances, chances(past_features)

    with one_thread(), background() as pool:
        quiet_fit = pool.submit(fit_any_bug) if knows_quiet else None
        log_factors = fit_log_factors(past_features, counts / past_rates, exposures, seed)
        past_expected = _corrected(past_rates, log_factors(past_features))
        if quiet_fit:
            any_bug, past_chances = quiet_fit.result()
            as_counts = _by_rank(past_chances, past_expected)
            past_expected = _blended(past_expected, as_counts(past_chances), past_rates)
    steadied = _fit_steadying(past_expected, past, weights)
    intervals = fit_intervals(steadied(past_expected, past), counts)

    def predict(rows: pd.DataFrame) -> Prediction:
        features, rates = with_rates(rows)
        expected = _corrected(rates, log_factors(features))
        if quiet_fit:
            expected = _blended(expected, as_counts(any_bug(features)), rates)
        expected = steadied(expected, rows)
        return Prediction(expected, columns=intervals(expected))

    return predict


def fallback(problem: Problem) -> Prediction:
    expected = smoothing(problem).scores
    past_expected = smoothing(replace(problem, target=problem.past)).scores
    counts = problem.past["bug_count"].to_numpy(float)
    return Prediction(expected, columns=fit_intervals(past_expected, counts)(expected))


def _is_constant(past: pd.DataFrame) -> bool:
    """Whether every package always had the same count, which smoothing predicts exactly."""
    return bool(np.allclose(past["bug_count"], past["smoothed_bug_count"]))


def _corrected(rates: Scores, log_factors: Scores) -> Scores:
    return rates * np.exp(log_factors * _HALF_CORRECTED_RATE / (_HALF_CORRECTED_RATE + rates))


def _blended(expected: Scores, from_chance: Scores, rates: Scores) -> Scores:
    quietness = 1 / (1 + (rates / _HALF_QUIET_RATE) ** 2)
    blend: Scores = expected * (from_chance / expected) ** quietness
    return blend


def _fit_steadying(
    past_expected: Scores, past: pd.DataFrame, weights: Scores
) -> Callable[[Scores, pd.DataFrame], Scores]:
    """Blends in `smoothing`, scaled to the past counts so that a trend does not bias it."""

    def smoothed(rows: pd.DataFrame) -> Scores:
        return rows["smoothed_bug_count"].to_numpy(float, na_value=np.nan) + _LOWEST_SMOOTHED

    def shares(expected: Scores) -> Scores:
        return expected**2 / (expected**2 + _HALF_SMOOTHED_COUNT**2) / 2

    known = weights * shares(past_expected) * ~np.isnan(smoothed(past))
    counts = past["bug_count"].to_numpy(float)
    scale = (1 + (known * counts).sum()) / (1 + np.nansum(known * smoothed(past)))
    return lambda expected, rows: (
        expected * np.nan_to_num(scale * smoothed(rows) / expected, nan=1) ** shares(expected)
    )


def _by_rank(past_scores: Scores, past_expected: Scores) -> Callable[[Scores], Scores]:
    """For each score, the expected count that had the same rank."""
    by_score = pd.Series(np.sort(past_expected)).groupby(np.sort(past_scores)).mean()
    return lambda scores: np.interp(scores, by_score.index, by_score)


def _rate_terms(rows: pd.DataFrame, families: Families) -> Scores:
    rates = rows[[*families.get("counts", []), *families.get("days", [])]].fillna(0).clip(lower=0)
    terms = np.column_stack([rates, rates.any(axis="columns"), np.ones(len(rows))])
    return terms.astype(float)


def _fit_slopes(terms: Scores, counts: Scores, weights: Scores) -> Scores:
    """The non-negative slopes of a Poisson regression on the sum of the terms, fitted by EM.

    Unlike a tree, a sum follows a package to counts higher than any that it has seen.
    """
    totals = np.maximum(np.einsum("i,ij->j", weights, terms), 1e-9)
    slopes: Scores = (weights * counts).sum() / totals / terms.shape[1]
    for _ in range(_RATE_STEPS):
        surprises = weights * counts / (np.einsum("ij,j->i", terms, slopes) + 1e-9)
        slopes *= np.einsum("i,ij->j", surprises, terms) / totals
    return slopes

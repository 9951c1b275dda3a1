"""Tests of the differences between bug models."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import rankdata

from ml.bugs.metrics import CORRELATIONS, TOP_MEASURES, rankings, spearman
from ml.significance import Comparison, Pair, interval, mann_whitney_p, resamples
from ml.task import Scores

# Each model with its baseline: the paper's pair, and the baseline that the paper lacks.
PAIRS = [("forest_depn", "forest_auto"), ("forest_auto", "smoothing")]

# True and predicted counts with one row per resample, to one value per resample.
Measure = Callable[[Scores, Scores], Scores]


def compare(rows: pd.DataFrame, scores: Mapping[str, Scores], seed: int) -> list[Comparison]:
    pairs = [pair for pair in PAIRS if set(pair) <= scores.keys()]
    counts = rows["bug_count"].to_numpy(float)
    return [
        comparison
        for suffix, kept in rankings(counts).items()
        for name, correlation in CORRELATIONS.items()
        for comparison in _test(name + suffix, correlation, counts, kept, scores, seed, pairs)
    ]


def compare_default(
    rows: pd.DataFrame, scores: Mapping[str, Scores], seed: int, pairs: Sequence[Pair]
) -> list[Comparison]:
    counts = rows["bug_count"].to_numpy(float)
    tests: list[tuple[str, Measure, NDArray[np.int64]]] = [
        *((f"rho{suffix}", spearman, kept) for suffix, kept in rankings(counts).items()),
        *((name, partial(_each, m), np.arange(len(counts))) for name, m in TOP_MEASURES.items()),
    ]
    return [
        comparison
        for metric, measure, kept in tests
        for comparison in _test(metric, measure, counts, kept, scores, seed, pairs)
    ]


def _each(measure: Callable[[Scores, Scores], float], true: Scores, predicted: Scores) -> Scores:
    draws = zip(true, predicted, strict=True)
    return np.array([measure(one, other) if one.any() else np.nan for one, other in draws])


def _places(values: Scores) -> NDArray[Any]:
    places = np.unique(values, return_inverse=True)[1]
    return places.astype(np.min_scalar_type(-1 - len(values)))


def _test(
    metric: str,
    measure: Measure,
    counts: Scores,
    kept: NDArray[np.int64],
    scores: Mapping[str, Scores],
    seed: int,
    pairs: Sequence[Pair],
) -> list[Comparison]:
    true = counts[kept]
    values, errors = {}, {}
    for model in {model for pair in pairs for model in pair}:
        # Only their order counts, and small integers are the quickest to sort.
        predicted = _places(scores[model][kept])
        # The first draw is the data as it is.
        draws = chain([np.arange(len(kept))[None]], resamples(len(kept), seed))
        values[model] = np.concatenate([measure(true[d], predicted[d]) for d in draws])
        errors[model] = np.abs(rankdata(true) - rankdata(predicted))
    comparisons = []
    for model, baseline in pairs:
        differences = values[model] - values[baseline]
        if not np.isnan(differences[0]):
            low, high = interval(differences[1:])
            p_value = mann_whitney_p(errors[model], errors[baseline])
            comparisons.append(
                Comparison(model, baseline, metric, differences[0], low, high, p_value)
            )
    return comparisons

"""Tests of the differences between bug models."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.stats import rankdata

from ml.bugs.metrics import rankings
from ml.significance import Comparison, Pair, Resamples, compare
from ml.task import Scores

# Takes true and predicted counts with a row per resample, and gives a value per resample.
Measure = Callable[[Scores, Scores], Scores]


def compare_correlations(
    measures: Mapping[str, Measure],
    counts: Scores,
    scores: Mapping[str, Scores],
    pairs: Sequence[Pair],
    seed: int,
) -> list[Comparison]:
    """Tests on the packages with the most true bugs, then on all packages."""
    comparisons = []
    for suffix, kept in rankings(counts).items():
        predicted = {model: values[kept] for model, values in scores.items()}
        for name, measure in measures.items():
            comparisons += compare_on(name + suffix, measure, counts[kept], predicted, pairs, seed)
    return comparisons


def compare_on(
    metric: str,
    measure: Measure,
    true: Scores,
    scores: Mapping[str, Scores],
    pairs: Sequence[Pair],
    seed: int,
) -> list[Comparison]:
    models = {model for pair in pairs for model in pair}
    # Every metric needs only the order of the scores, and small integers sort quickest.
    small = np.min_scalar_type(-1 - len(true))
    places = {model: rankdata(scores[model], "dense").astype(small) for model in models}

    def differences(rows: Resamples) -> list[Scores]:
        values = {model: measure(true[rows], places[model][rows]) for model in models}
        return [values[model] - values[baseline] for model, baseline in pairs]

    errors = {model: np.abs(rankdata(true) - rankdata(places[model])) for model in models}
    return compare(metric, differences, errors, pairs, seed)


def row_by_row(measure: Callable[[Scores, Scores], float]) -> Measure:
    """For a metric that takes one resample at a time, and is undefined if it has no bug."""
    return lambda true, predicted: np.array(
        [measure(t, p) if t.any() else np.nan for t, p in zip(true, predicted, strict=True)]
    )

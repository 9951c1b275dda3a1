"""Tests of the differences between bug models."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from ml.bugs.metrics import CORRELATIONS, rankings
from ml.significance import Comparison, interval, mann_whitney_p, resamples
from ml.task import Scores

# Each model with its baseline: the paper's pair, and the baseline that the paper lacks.
PAIRS = [("forest_depn", "forest_auto"), ("forest_auto", "smoothing")]


def compare(rows: pd.DataFrame, scores: Mapping[str, Scores], seed: int) -> list[Comparison]:
    pairs = [pair for pair in PAIRS if set(pair) <= scores.keys()]
    counts = rows["bug_count"].to_numpy(float)
    comparisons = []
    for (suffix, kept), (name, correlation) in product(
        rankings(counts).items(), CORRELATIONS.items()
    ):
        true = counts[kept]
        # The first draw is the data as it is.
        draws = [np.arange(len(kept))[None], *resamples(len(kept), seed)] if pairs else []
        values, errors = {}, {}
        for model in {model for pair in pairs for model in pair}:
            predicted = scores[model][kept]
            values[model] = np.concatenate([correlation(true[d], predicted[d]) for d in draws])
            errors[model] = np.abs(rankdata(true) - rankdata(predicted))
        for model, baseline in pairs:
            differences = values[model] - values[baseline]
            if not np.isnan(differences[0]):
                low, high = interval(differences[1:])
                p_value = mann_whitney_p(errors[model], errors[baseline])
                comparisons.append(
                    Comparison(model, baseline, name + suffix, differences[0], low, high, p_value)
                )
    return comparisons

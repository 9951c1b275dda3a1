"""Tests of the differences between developer models."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ml.developers.ranking import reciprocal_ranks
from ml.significance import Comparison, interval, mann_whitney_p, resamples
from ml.task import Scores

# Each model with its baseline: the pairs of the paper's Table 2, then what the graph adds.
PAIRS = [
    ("majority_auto", "sequence_of_sets"),
    ("lr_auto", "sequence_of_sets"),
    ("lr_auto", "majority_auto"),
    ("mlp_auto", "majority_auto"),
    ("lr_depn", "majority_depn"),
    ("mlp_depn", "majority_depn"),
    ("lr_depn", "lr_auto"),
    ("mlp_depn", "mlp_auto"),
]


def compare(rows: pd.DataFrame, scores: Mapping[str, Scores], seed: int) -> list[Comparison]:
    pairs = [pair for pair in PAIRS if set(pair) <= scores.keys()]
    models = {model for pair in pairs for model in pair}
    ranks = {model: reciprocal_ranks(rows, scores[model]) for model in models}
    comparisons = []
    for model, baseline in pairs:
        gains = ranks[model] - ranks[baseline]
        means = np.concatenate([gains[draw].mean(axis=1) for draw in resamples(len(gains), seed)])
        p_value = mann_whitney_p(ranks[model], ranks[baseline])
        comparisons.append(
            Comparison(model, baseline, "mrr", gains.mean(), *interval(means), p_value)
        )
    return comparisons

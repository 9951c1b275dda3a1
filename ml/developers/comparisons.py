"""Tests of the differences between developer models."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ml.developers.ranking import any_by_list, reciprocal_ranks
from ml.significance import Comparison, Pair, compare_means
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
    return compare_means("mrr", ranks, seed, pairs)


def compare_default(
    rows: pd.DataFrame, ranks: Mapping[str, Scores], seed: int, pairs: Sequence[Pair]
) -> list[Comparison]:
    """Tests of reciprocal ranks, on all packages and on the handovers."""
    comparisons = compare_means("mrr", ranks, seed, pairs)
    is_handover = any_by_list(rows, rows["is_handover"])
    if is_handover.any():
        handovers = {model: values[is_handover] for model, values in ranks.items()}
        comparisons += compare_means("mrr_handovers", handovers, seed, pairs)
    return comparisons

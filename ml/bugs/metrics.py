"""How well predicted bug counts rank packages. A metric that is undefined is left out."""

import numpy as np
from scipy.stats import kendalltau, rankdata, spearmanr

from ml.task import Scores

TOP = 25
SHARE_TOP = 100


def bug_metrics(true: Scores, predicted: Scores) -> dict[str, float]:
    """Rows come in package order, which settles a tie for the last place among the true top."""
    top = np.argsort(-true, kind="stable")[:TOP]
    metrics = _correlations(true, predicted, "") | _correlations(
        true[top], predicted[top], f"@{TOP}"
    )
    if true.any():
        discounts = 1 / np.log2(np.arange(TOP) + 2)
        metrics[f"ndcg@{TOP}"] = _gain(true, predicted, discounts) / _gain(true, true, discounts)
        metrics[f"share@{SHARE_TOP}"] = _gain(true, predicted, np.ones(SHARE_TOP)) / true.sum()
    return metrics | {"packages": len(true)}


def _correlations(true: Scores, predicted: Scores, suffix: str) -> dict[str, float]:
    if np.ptp(true) == 0 or np.ptp(predicted) == 0:
        return {}
    return {
        f"rho{suffix}": spearmanr(true, predicted).statistic,
        f"tau{suffix}": kendalltau(true, predicted).statistic,
    }


def _gain(true: Scores, predicted: Scores, place_weights: Scores) -> float:
    """The weighted bugs of the top places. Tied packages share their places equally."""
    first, last = (rankdata(-predicted, method).astype(int) for method in ("min", "max"))
    weights_above = np.cumsum(np.concatenate([[0], place_weights, np.zeros(len(true))]))
    return float(true @ ((weights_above[last] - weights_above[first - 1]) / (last - first + 1)))

"""How well predicted bug counts rank packages. A metric that is undefined is left out."""

import numpy as np
from numpy.typing import NDArray
from scipy.stats import kendalltau, rankdata

from ml.task import Scores

TOP = 25
SHARE_TOP = 100


def bug_metrics(true: Scores, predicted: Scores) -> dict[str, float]:
    metrics = {
        f"{name}{suffix}": float(correlation(true[None, rows], predicted[None, rows])[0])
        for suffix, rows in rankings(true).items()
        for name, correlation in CORRELATIONS.items()
    }
    if true.any():
        metrics |= {name: measure(true, predicted) for name, measure in TOP_MEASURES.items()}
    defined = {name: value for name, value in metrics.items() if not np.isnan(value)}
    return defined | {"packages": len(true)}


def rankings(true: Scores) -> dict[str, NDArray[np.int64]]:
    """The rows of the true top and of the whole list, by the suffix of their metrics."""
    # Rows come in package order, which settles a tie for the last place in the top.
    return {f"@{TOP}": np.argsort(-true, kind="stable")[:TOP], "": np.arange(len(true))}


def spearman(true: Scores, predicted: Scores) -> Scores:
    """Spearman's rho with average ranks, along the last axis. NaN where one side is constant."""
    middle = (true.shape[-1] + 1) / 2
    one, other = (rankdata(values, axis=-1) - middle for values in (true, predicted))
    with np.errstate(invalid="ignore"):
        rho: Scores = (one * other).sum(-1) / np.sqrt((one**2).sum(-1) * (other**2).sum(-1))
    return rho


def kendall(true: Scores, predicted: Scores) -> Scores:
    """Kendall's tau-b of each row. NaN where one side is constant."""
    return np.array(
        [
            kendalltau(one, other, method="asymptotic" if len(one) > 2 else "auto").statistic
            if np.ptp(one) and np.ptp(other)
            else np.nan
            for one, other in zip(true, predicted, strict=True)
        ]
    )


def ndcg(true: Scores, predicted: Scores) -> float:
    discounts = 1 / np.log2(np.arange(TOP) + 2)
    return _gain(true, predicted, discounts) / _gain(true, true, discounts)


def share(true: Scores, predicted: Scores) -> float:
    return _gain(true, predicted, np.ones(SHARE_TOP)) / float(true.sum())


CORRELATIONS = {"rho": spearman, "tau": kendall}
# Defined only where some package has a bug.
TOP_MEASURES = {f"ndcg@{TOP}": ndcg, f"share@{SHARE_TOP}": share}


def _gain(true: Scores, predicted: Scores, place_weights: Scores) -> float:
    """The weighted bugs of the top places. Tied packages share their places equally."""
    # Only those that reach the last place are ranked, as every resample does this again.
    lowest = max(len(true) - len(place_weights), 0)
    is_placed = predicted >= np.partition(predicted, lowest)[lowest]
    true, descending = true[is_placed], -predicted[is_placed]
    ordered = np.sort(descending)
    first, last = ordered.searchsorted(descending), ordered.searchsorted(descending, "right")
    weights_above = np.cumsum(np.concatenate([[0], place_weights, np.zeros(len(true))]))
    return float(true @ ((weights_above[last] - weights_above[first]) / (last - first)))

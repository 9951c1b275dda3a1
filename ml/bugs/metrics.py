"""How well predicted bug counts rank packages, as they are and in resamples of them."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from ml.significance import Copies, Measure, Values, observed
from ml.task import Scores
from ml.ties import Ties, centred_ranks, column_dots, running_totals

TOP = 25
SHARE_TOP = 100
# A resample fills its top from this many times as many packages, but for a chance below 1e-18.
_TOP_MARGIN = 4

Rows = NDArray[np.intp]


def bug_metrics(true: Scores, predicted: Scores) -> dict[str, float]:
    """A metric that is undefined is left out."""
    return observed(bug_measure(true, predicted), len(true)) | {"packages": len(true)}


def bug_measure(true: Scores, predicted: Scores) -> Measure:
    top = _most_bugs(true, _TOP_MARGIN * TOP)
    of_top, of_all = _correlations(true[top], predicted[top]), _correlations(true, predicted)
    discounts = 1 / np.log2(np.arange(TOP) + 2)
    gain, best_gain = _gain(true, predicted, discounts), _gain(true, true, discounts)
    found = _gain(true, predicted, np.ones(SHARE_TOP))

    def measure(copies: Copies) -> dict[str, Values]:
        top_copies = np.diff(running_totals(copies[top]).clip(max=TOP), axis=0)
        return {
            **{f"{name}@{TOP}": values for name, values in of_top(top_copies).items()},
            **of_all(copies),
            f"ndcg@{TOP}": gain(copies) / best_gain(copies),
            f"share@{SHARE_TOP}": found(copies) / (true @ copies),
        }

    return measure


def rank_errors(true: Scores, predicted: Scores) -> dict[str, Scores]:
    """How far each package is from its true rank, within the true top and in the whole list."""
    lists = {f"rank_error@{TOP}": _most_bugs(true, TOP), "rank_error": np.arange(len(true))}
    return {
        name: np.abs(rankdata(true[rows]) - rankdata(predicted[rows]))
        for name, rows in lists.items()
    }


def spearman(true: Scores, predicted: Scores) -> Scores:
    """Spearman's rho with average ranks, along the last axis. NaN where one side is constant."""
    middle = (true.shape[-1] + 1) / 2
    one, other = (rankdata(values, axis=-1) - middle for values in (true, predicted))
    with np.errstate(invalid="ignore"):
        rho: Scores = (one * other).sum(-1) / np.sqrt((one**2).sum(-1) * (other**2).sum(-1))
    return rho


def _most_bugs(true: Scores, count: int) -> Rows:
    # Rows come in package order, which settles a tie for the last place.
    return np.argsort(-true, kind="stable")[:count]


def _correlations(true: Scores, predicted: Scores) -> Measure:
    """Spearman's rho and Kendall's tau-b. They are NaN where one side is constant."""
    counts, scores = Ties(true), Ties(predicted)
    cuts = list(_cuts(true, predicted, np.argsort(predicted, kind="stable")))

    def measure(copies: Copies) -> dict[str, Values]:
        ranks, spreads, untied_pairs = [], [], []
        for ties in (counts, scores):
            sizes = ties.sizes(copies)
            ranks.append(centred_ranks(sizes))
            spreads.append(column_dots(sizes * ranks[-1], ranks[-1]))
            untied_pairs.append((sizes.sum(axis=0) ** 2 - column_dots(sizes, sizes)) / 2)
        score_ranks_by_count = counts.sizes(copies * ranks[1][scores.group_of])
        agreement = np.zeros(copies.shape[1])
        for fewer, more, below, up_to in cuts:
            totals = running_totals(copies[fewer])
            agreement += column_dots(copies[more], totals[below] + totals[up_to] - totals[-1])
        return {
            "rho": column_dots(ranks[0], score_ranks_by_count) / np.sqrt(spreads[0] * spreads[1]),
            "tau": agreement / np.sqrt(untied_pairs[0] * untied_pairs[1]),
        }

    return measure


def _cuts(true: Scores, predicted: Scores, rows: Rows) -> Iterator[tuple[Rows, Rows, Rows, Rows]]:
    """Halves the rows by true count until each pair with unequal counts lies across one cut.

    A cut is the rows with fewer bugs, in the order of their predictions, and those with more. For
    each of the latter follow how many of the former are predicted lower, and how many no higher.
    """
    counts = true[rows]
    if not len(rows) or counts.min() == counts.max():
        return
    middle = np.median(counts)
    has_more = counts > middle if middle < counts.max() else counts == middle
    fewer, more = rows[~has_more], rows[has_more]
    rising, placed = predicted[fewer], predicted[more]
    yield fewer, more, rising.searchsorted(placed), rising.searchsorted(placed, "right")
    yield from _cuts(true, predicted, fewer)
    yield from _cuts(true, predicted, more)


def _gain(true: Scores, predicted: Scores, place_weights: Scores) -> Callable[[Copies], Values]:
    """The weighted bugs of the top places. Tied packages share their places equally."""
    lowest = np.sort(predicted)[-_TOP_MARGIN * len(place_weights) :][:1]
    rows = np.flatnonzero(predicted >= lowest)
    ties = Ties(predicted[rows])
    bugs, weights_above = ties.summing(true[rows]), np.cumsum([0, *place_weights])

    def gain(copies: Copies) -> Values:
        placed = copies[rows]
        sizes = ties.sizes(placed)
        ends = running_totals(sizes).clip(max=len(place_weights)).astype(int)
        return column_dots(bugs @ placed, np.diff(weights_above[ends], axis=0) / sizes.clip(min=1))

    return gain

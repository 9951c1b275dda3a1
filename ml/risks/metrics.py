"""How well a ranking of packages finds a rare event."""

import numpy as np
from numpy.typing import NDArray

from ml.significance import Copies, Measure, Values
from ml.task import Scores
from ml.ties import Ties, column_dots, running_totals

_DEPTHS = (25, 100)


def ranking_measure(is_hit: NDArray[np.bool_], importance: Scores, scores: Scores) -> Measure:
    """scikit-learn would sort again for each of the thousands of resamples."""
    if not is_hit.any():
        return lambda copies: {}
    order = np.argsort(-scores, kind="stable")
    places = np.flatnonzero(is_hit[order])
    # As in scikit-learn, average precision judges a tie at its end.
    falling = -scores[order]
    tie_ends = np.searchsorted(falling, falling[places], side="right") - 1
    hits_to_tie_end = np.searchsorted(places, tie_ends, side="right")
    # Only the depths at those places matter, so the packages between them are summed first.
    marks = np.union1d(places, tie_ends)
    stretches = Ties(-np.searchsorted(marks, np.argsort(order)).astype(float))
    weights = importance[order[places]]
    gains_by_prefix = {"": np.ones(len(places)), "weighted_": weights / weights.mean()}

    def measure(copies: Copies) -> dict[str, Values]:
        depths, hits = stretches.sizes(copies).cumsum(axis=0), copies[order[places]]
        above = depths[marks.searchsorted(places)] - hits
        tie_depths = depths[marks.searchsorted(tie_ends)].clip(min=1)
        precisions = running_totals(hits)[hits_to_tie_end] / tie_depths
        within = {depth: (depth - above).clip(0, hits) for depth in _DEPTHS}
        values = {}
        for prefix, gains in gains_by_prefix.items():
            values[f"{prefix}ap"] = column_dots(hits * gains[:, None], precisions) / (gains @ hits)
            for depth, found in within.items():
                values[f"{prefix}p@{depth}"] = gains @ found / depths[-1].clip(max=depth)
        return values

    return measure

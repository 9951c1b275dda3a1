"""How well a ranking of packages finds a rare event, and whether one ranking beats another."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ml.significance import CONFIDENCE, RESAMPLE_COUNT, Comparison, Pair
from ml.task import Metrics, Scores

_DEPTHS = (25, 100)
_RESAMPLES_AT_ONCE = 50


class Day(NamedTuple):
    """One test day: for each package, whether the event came, and each model's score."""

    packages: Sequence[str]
    is_hit: NDArray[np.bool_]
    importance: Scores
    scores: Mapping[str, Scores]


def ranking_metrics(is_hit: NDArray[np.bool_], importance: Scores, scores: Scores) -> Metrics:
    if not is_hit.any():
        return {}
    values = _resampled(is_hit, importance, scores, np.ones((1, len(scores))))
    return {metric: float(value) for metric, (value,) in values.items()}


def _resampled(
    is_hit: NDArray[np.bool_], importance: Scores, scores: Scores, copies: Scores
) -> dict[str, Scores]:
    """The metrics for each row of `copies`, which says how often a resample holds each package.

    scikit-learn would sort again for each of the thousands of resamples.
    """
    order = np.argsort(-scores, kind="stable")
    places = np.flatnonzero(is_hit[order])
    depths = copies[:, order].cumsum(axis=1)
    hits = copies[:, order[places]]
    # As in scikit-learn, a tie is judged at its end.
    falling = -scores[order]
    tie_ends = np.searchsorted(falling, falling[places], side="right") - 1
    last_tied_hits = np.searchsorted(places, tie_ends, side="right") - 1
    precisions = hits.cumsum(axis=1)[:, last_tied_hits] / depths[:, tie_ends].clip(min=1)
    weights = importance[order[places]]
    values = {}
    for prefix, gains in {"": np.ones(len(places)), "weighted_": weights / weights.mean()}.items():
        found = hits * gains
        with np.errstate(invalid="ignore"):
            values[f"{prefix}ap"] = (found * precisions).sum(axis=1) / found.sum(axis=1)
        for depth in _DEPTHS:
            within = (depth - depths[:, places] + hits).clip(0, hits)
            values[f"{prefix}p@{depth}"] = (within * gains).sum(axis=1) / min(depth, len(scores))
    return values


def compare_days(days: Sequence[Day], pairs: Sequence[Pair], seed: int) -> list[Comparison]:
    """Paired intervals for the mean over the days. A package is drawn with all of its days."""
    days = [day for day in days if day.is_hit.any()]
    if not (days and pairs):
        return []
    packages = pd.Index(sorted({package for day in days for package in day.packages}))
    positions = [packages.get_indexer(pd.Index(day.packages)) for day in days]
    models = {model for pair in pairs for model in pair}

    def means(copies: Scores) -> pd.DataFrame:
        """A row for each resample, and a column for each model and metric."""
        by_day = [
            pd.DataFrame(
                {
                    (model, metric): values
                    for model in models
                    for metric, values in _resampled(
                        day.is_hit, day.importance, day.scores[model], copies[:, where]
                    ).items()
                }
            )
            for day, where in zip(days, positions, strict=True)
        ]
        return pd.concat(by_day).groupby(level=0).mean()

    rng, size = np.random.default_rng(seed), len(packages)
    observed = means(np.ones((1, size))).iloc[0]
    resampled = pd.concat(
        means(rng.multinomial(size, np.full(size, 1 / size), _RESAMPLES_AT_ONCE).astype(float))
        for _ in range(RESAMPLE_COUNT // _RESAMPLES_AT_ONCE)
    )
    comparisons = []
    for model, baseline in pairs:
        for metric, difference in (observed[model] - observed[baseline]).items():
            gains = resampled[model, metric] - resampled[baseline, metric]
            low, high = gains.quantile([(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
            comparisons.append(Comparison(model, baseline, metric, difference, low, high, None))
    return comparisons

"""Whether two models differ: the paper's test, and an interval that respects the pairing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

RESAMPLE_COUNT = 1000
CONFIDENCE = 0.95
# Resamples are drawn a few at a time, which bounds their memory.
_RESAMPLES_AT_ONCE = 50

# A model and its baseline.
Pair = tuple[str, str]


class Comparison(NamedTuple):
    model: str
    baseline: str
    metric: str
    difference: float
    low: float
    high: float
    p_value: float


def resamples(package_count: int, seed: int) -> Iterator[NDArray[np.int64]]:
    """Rows of package positions. One seed gives every model the same rows, which pairs them."""
    generator = np.random.default_rng(seed)
    for _ in range(RESAMPLE_COUNT // _RESAMPLES_AT_ONCE):
        yield generator.integers(package_count, size=(_RESAMPLES_AT_ONCE, package_count))


def interval(differences: NDArray[np.float64]) -> tuple[float, float]:
    """The percentile interval of the resamples in which the difference is defined."""
    defined = differences[~np.isnan(differences)]
    if not len(defined):
        return np.nan, np.nan
    low, high = np.quantile(defined, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def mann_whitney_p(one: NDArray[np.float64], other: NDArray[np.float64]) -> float:
    """Two-sided. Samples that hold one value between them do not differ."""
    if np.ptp(np.concatenate([one, other])) == 0:
        return 1.0
    return float(mannwhitneyu(one, other).pvalue)


def compare_means(
    metric: str, values: Mapping[str, NDArray[np.float64]], seed: int, pairs: Sequence[Pair]
) -> list[Comparison]:
    """Tests of a metric that is the mean of one value per package."""
    comparisons = []
    for model, baseline in pairs:
        gains = values[model] - values[baseline]
        means = np.concatenate([gains[draw].mean(axis=1) for draw in resamples(len(gains), seed)])
        p_value = mann_whitney_p(values[model], values[baseline])
        comparisons.append(
            Comparison(model, baseline, metric, gains.mean(), *interval(means), p_value)
        )
    return comparisons

"""Whether two models differ: the paper's test, and an interval that respects the pairing."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap, mannwhitneyu

RESAMPLE_COUNT = 1000
CONFIDENCE = 0.95
# Resamples are drawn a few at a time, which bounds their memory.
_RESAMPLES_AT_ONCE = 50

# A model and its baseline.
Pair = tuple[str, str]
Values = NDArray[np.float64]
# A row of package positions for each resample.
Resamples = NDArray[np.int64]


class Comparison(NamedTuple):
    model: str
    baseline: str
    metric: str
    difference: float
    low: float
    high: float
    p_value: float | None


def compare_means(
    metric: str, values: Mapping[str, Values], pairs: Sequence[Pair], seed: int
) -> list[Comparison]:
    """Tests of a metric that is the mean of one value per package."""
    gains = [values[model] - values[baseline] for model, baseline in pairs]
    return compare(metric, lambda rows: [g[rows].mean(axis=1) for g in gains], values, pairs, seed)


def compare(
    metric: str,
    differences: Callable[[Resamples], list[Values]],
    samples: Mapping[str, Values],
    pairs: Sequence[Pair],
    seed: int,
) -> list[Comparison]:
    """Tests of any metric. A pair whose difference is undefined is left out.

    `differences` gives each pair's difference in each resample. `samples` are for the U test, and
    hold one value per package for each model.
    """
    if not pairs:
        return []
    packages = np.arange(len(samples[pairs[0][0]]))
    observed = np.array(differences(packages[None]))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        # scipy refuses a single package, all of whose resamples are the same anyway.
        resampled = observed
        if len(packages) > 1:
            resampled = bootstrap(
                [packages],
                lambda rows, axis: np.array(differences(rows)),
                n_resamples=RESAMPLE_COUNT,
                batch=_RESAMPLES_AT_ONCE,
                method="percentile",
                rng=np.random.default_rng(seed),
            ).bootstrap_distribution
        # scipy's own interval is undefined as soon as the metric is undefined in one resample.
        ends = np.nanquantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=1).T
    return [
        Comparison(a, b, metric, gain, low, high, mann_whitney_p(samples[a], samples[b]))
        for (a, b), (gain,), (low, high) in zip(pairs, observed, ends, strict=True)
        if not np.isnan(gain)
    ]


def mann_whitney_p(one: Values, other: Values) -> float:
    """Two-sided. It is 1 if all the values are equal."""
    if np.ptp(np.concatenate([one, other])) == 0:
        return 1.0
    return float(mannwhitneyu(one, other).pvalue)

"""Whether two models differ: a paired bootstrap over packages, and the paper's U test."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

from ml.threads import one_thread

RESAMPLE_COUNT = 1000
CONFIDENCE = 0.95
# Stands for the release in a comparison over all of them.
ALL_RELEASES = "(all)"
# Resamples are drawn a few at a time, which bounds their memory.
_RESAMPLES_AT_ONCE = 100
# A difference below this is left over from rounding.
_DIGITS = 12

# A model and its baseline.
Pair = tuple[str, str]
Values = NDArray[np.float64]
Flags = NDArray[np.bool_]
# How often each package (a row) is drawn in each resample (a column).
Copies = NDArray[np.float64]
# One model's metrics on one release, with a value for each resample: NaN where it is undefined.
Measure = Callable[[Copies], dict[str, Values]]


class Sample(NamedTuple):
    """A release's packages, and by model the measure that takes their copies in that order."""

    packages: Sequence[str]
    measures: Mapping[str, Measure]
    # For a metric that rests on some of the packages only, such as the handovers: which ones.
    cases: Mapping[str, Flags] = MappingProxyType({})

    def cases_of(self, metric: str) -> Iterable[str]:
        is_case = self.cases.get(metric)
        return self.packages if is_case is None else compress(self.packages, is_case)


class Comparison(NamedTuple):
    release: str
    model: str
    baseline: str
    metric: str
    difference: float
    low: float
    high: float
    p_value: float


def observed(measure: Measure, package_count: int) -> dict[str, float]:
    """The metrics of the packages as they are. One that is undefined is left out."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values = measure(np.ones((package_count, 1)))
    return {metric: float(value) for metric, (value,) in values.items() if not np.isnan(value)}


def means(values: Mapping[str, Values]) -> Measure:
    """Metrics that are means of a value per package. A package with NaN does not count."""
    table = np.array(list(values.values()), float)
    counted, known = 1.0 - np.isnan(table), np.nan_to_num(table)
    return lambda copies: dict(zip(values, (known @ copies) / (counted @ copies), strict=True))


def compare(samples: Mapping[str, Sample], pairs: Sequence[Pair], seed: int) -> list[Comparison]:
    """Tests each pair on each metric, in each release and then as a mean over the releases.

    All share the same resamples, in which a package is drawn with all of its releases. So each
    model is measured once, however many pairs it is in.
    """
    resampled = _resample(samples, {model for pair in pairs for model in pair}, seed)
    by_release: dict[str, list[Comparison]] = {name: [] for name in (*samples, ALL_RELEASES)}
    for model, baseline in pairs:
        for metric, ours in resampled[model].items():
            theirs = resampled[baseline].get(metric, {})
            gains = {name: ours[name] - theirs[name] for name in ours if name in theirs}
            gains = {name: values for name, values in gains.items() if not np.isnan(values[0])}
            if not gains:
                continue
            cases = {name: set(samples[name].cases_of(metric)) for name in gains}
            cases[ALL_RELEASES] = set().union(*cases.values())
            gains[ALL_RELEASES] = np.ma.masked_invalid(list(gains.values())).mean(0).filled(np.nan)
            for name, values in gains.items():
                test = _test(values.round(_DIGITS), len(cases[name]))
                by_release[name].append(Comparison(name, model, baseline, metric, *test))
    return [comparison for comparisons in by_release.values() for comparison in comparisons]


def _resample(
    samples: Mapping[str, Sample], models: set[str], seed: int
) -> dict[str, dict[str, dict[str, Values]]]:
    """By model, metric and release: the observed value, then one for each resample."""
    packages = pd.Index(sorted({name for each in samples.values() for name in each.packages}))
    rows = {name: packages.get_indexer(pd.Index(each.packages)) for name, each in samples.items()}
    parts: dict[tuple[str, str, str], list[Values]] = defaultdict(list)
    with np.errstate(invalid="ignore", divide="ignore"), one_thread():
        for all_copies in _draw(len(packages), seed) if models else ():
            for release, sample in samples.items():
                copies = all_copies[rows[release]]
                for model in models & sample.measures.keys():
                    for metric, values in sample.measures[model](copies).items():
                        parts[model, metric, release].append(values)
    resampled: dict[str, dict[str, dict[str, Values]]] = {model: {} for model in models}
    for (model, metric, release), batches in parts.items():
        resampled[model].setdefault(metric, {})[release] = np.concatenate(batches)
    return resampled


def _draw(size: int, seed: int) -> Iterator[Copies]:
    yield np.ones((size, 1))
    generator = np.random.default_rng(seed)
    for _ in range(RESAMPLE_COUNT // _RESAMPLES_AT_ONCE):
        draws = generator.integers(size, size=(_RESAMPLES_AT_ONCE, size))
        yield np.stack([np.bincount(row, minlength=size) for row in draws], axis=1, dtype=float)


def _test(gains: Values, case_count: int) -> tuple[float, float, float, float]:
    """The observed gain, its percentile interval, and the level at which that would reach zero."""
    gain, resampled = float(gains[0]), gains[1:][~np.isnan(gains[1:])]
    low, high = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    against = np.count_nonzero(resampled * gain <= 0)
    # A handful of packages can all favour one model by chance, which no resample of them shows.
    one_sided = max((1 + against) / (1 + len(resampled)), 0.5**case_count)
    return gain, float(low), float(high), min(1.0, 2 * float(one_sided))


def mann_whitney_p(one: Values, other: Values) -> float:
    """Two-sided. It is 1 if all the values are equal."""
    if np.ptp(np.concatenate([one, other])) == 0:
        return 1.0
    return float(mannwhitneyu(one, other).pvalue)

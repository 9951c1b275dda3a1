"""An 80% interval around an expected count, from a negative binomial distribution."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.stats import nbinom

from ml.task import Scores

QUANTILES = {"low": 0.1, "high": 0.9}
# The variance is mean + bursts * mean + drift * mean ** 2: bugs come together, and rates change.
_SPREADS = list(product(np.geomspace(0.05, 20, 12), np.geomspace(0.02, 2, 10)))
_USUAL_SPREAD = (2.0, 0.4)
_FEWEST_CASES = 30
_MOST_CASES = 10_000
# Below this, the interval is 0 to 0 whatever the spread.
_LOWEST_MEAN = 0.05


def fit_intervals(
    past_expected: Scores, past_counts: Scores
) -> Callable[[Scores], dict[str, Scores]]:
    """Fit the spread on the latest past counts. The result gives each expected count its ends."""
    cases = np.flatnonzero(past_expected >= _LOWEST_MEAN)[-_MOST_CASES:]
    # Without weights, the many small counts would decide the spread of the few large ones.
    weights = np.sqrt(past_expected[cases])

    def log_likelihood(spread: tuple[float, float]) -> float:
        shape = _shape(past_expected[cases], *spread)
        return float((weights * nbinom.logpmf(past_counts[cases], *shape)).sum())

    spread = max(_SPREADS, key=log_likelihood) if len(cases) >= _FEWEST_CASES else _USUAL_SPREAD

    def ends(expected: Scores) -> dict[str, Scores]:
        shape = _shape(np.maximum(expected, _LOWEST_MEAN), *spread)
        return {name: nbinom.ppf(quantile, *shape) for name, quantile in QUANTILES.items()}

    return ends


def _shape(means: Scores, bursts: float, drift: float) -> tuple[Scores, Scores]:
    excess = bursts * means + drift * means**2
    return means**2 / excess, means / (means + excess)

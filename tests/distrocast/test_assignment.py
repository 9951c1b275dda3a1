"""The plan's solver, beside another method."""

from collections import Counter

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from distrocast.answers.assignment import assign


def test_a_package_gives_way_where_that_raises_the_total():
    pairs = [("a", "Ada", 0.9), ("a", "Bo", 0.8), ("b", "Ada", 0.5), ("c", "Ada", 0.2)]
    assert assign(pairs, 1) == {"a": "Bo", "b": "Ada"}
    assert assign(pairs, 3) == {"a": "Ada", "b": "Ada", "c": "Ada"}
    assert assign([], 1) == {}


@pytest.mark.parametrize("cap", [1, 2, 5])
@pytest.mark.parametrize("decimals", [1, 9])
def test_the_total_fit_is_the_best_there_is(cap, decimals):
    random = np.random.default_rng(0)
    for _ in range(10):
        fits = (random.random((30, 8)) * (random.random((30, 8)) < 0.4)).round(decimals)
        takers = assign([(str(i), str(j), fits[i, j]) for i, j in np.argwhere(fits)], cap)
        places = fits.repeat(cap, axis=1)
        best = places[linear_sum_assignment(places, maximize=True)].sum()
        assert sum(fits[int(i), int(j)] for i, j in takers.items()) == pytest.approx(best)
        assert max(Counter(takers.values()).values()) <= cap

"""Gives packages to people, with the best total fit."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

# Somebody who has 10 packages already counts for 79% of their chance, and with 1,000 for half.
_LOAD_EXPONENT = -0.1


def assign(
    packages: ArrayLike,
    people: ArrayLike,
    chances: ArrayLike,
    loads: ArrayLike,
    max_per_person: int,
) -> NDArray[np.bool_]:
    """Which of the candidate pairs to take. A package gets one person at most."""
    fits = np.asarray(chances, float) * (1 + np.asarray(loads, float)) ** _LOAD_EXPONENT
    if not len(fits):
        return np.zeros(0, bool)
    limits = [_at_most(1, packages), _at_most(max_per_person, people)]
    best = milp(
        -fits, integrality=1, bounds=Bounds(0, 1), constraints=limits, options={"mip_rel_gap": 0}
    )
    return np.asarray(best.x) > 0.5


def _at_most(count: int, owners: ArrayLike) -> LinearConstraint:
    _, rows = np.unique(np.asarray(owners), return_inverse=True)
    return LinearConstraint(csr_array((np.ones(len(rows)), (rows, np.arange(len(rows))))), ub=count)

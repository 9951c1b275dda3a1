"""Gives packages to people, with the best total fit."""

from collections.abc import Sequence


def assign(pairs: Sequence[tuple[str, str, float]], max_per_person: int) -> dict[str, str]:
    """From candidate (package, person, fit), the person for each package that gets one."""
    # Imported here, because that takes longer than any other answer.
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import csr_array

    def at_most(count: int, owners: Sequence[str]) -> LinearConstraint:
        _, rows = np.unique(owners, return_inverse=True)
        return LinearConstraint(csr_array((np.ones(len(rows)), (rows, range(len(rows))))), ub=count)

    if not pairs:
        return {}
    packages, people, fits = zip(*pairs, strict=True)
    best = milp(
        -np.array(fits),
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=[at_most(1, packages), at_most(max_per_person, people)],
        options={"mip_rel_gap": 0},
    )
    return {packages[pair]: people[pair] for pair in np.flatnonzero(best.x > 0.5)}

"""Gives packages to people, with the best total fit.

This is the Hungarian method by shortest augmenting paths, where a person has room for several
packages. Importing a solver from scipy takes longer than all the rest of `distrocast plan`.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush

# Stands for leaving a package open. It has a fit of zero and room for any number.
_NOBODY = ""


def assign(pairs: Iterable[tuple[str, str, float]], max_per_person: int) -> dict[str, str]:
    """From candidate (package, person, fit), the person for each package that gets one."""
    fits: dict[str, dict[str, float]] = defaultdict(lambda: {_NOBODY: 0.0})
    for package, person, fit in pairs:
        fits[package][person] = fit
    plan = _Plan(fits, max_per_person)
    # With the best fits placed first, few packages have to be moved again.
    for package in sorted(fits, key=lambda package: -max(fits[package].values())):
        plan.add(package)
    return {package: person for package, person in plan.takers.items() if person != _NOBODY}


class _Plan:
    """Always the best plan for the packages added so far.

    Each package is with the person whose fit, less their price, is highest. Only a person who is
    full has a price.
    """

    def __init__(self, fits: dict[str, dict[str, float]], max_per_person: int) -> None:
        self.fits, self.max_per_person = fits, max_per_person
        self.takers: dict[str, str] = {}
        self.holdings: dict[str, list[str]] = defaultdict(list)
        self.prices: dict[str, float] = defaultdict(float)

    def add(self, package: str) -> None:
        """Find the cheapest chain of handovers that ends with somebody who has room."""
        # For each person reached: the fit that is lost on the way, and the package that they get.
        reached: dict[str, tuple[float, str]] = {}
        queue = sorted(
            (-self._gain(package, other), other, package) for other in self.fits[package]
        )
        while True:
            loss, person, received = heappop(queue)
            if person in reached:
                continue
            reached[person] = (loss, received)
            if person == _NOBODY or len(self.holdings[person]) < self.max_per_person:
                break
            for held in self.holdings[person]:
                given_up = loss + self._gain(held, person)
                for other in self.fits[held]:
                    if other not in reached:
                        heappush(queue, (given_up - self._gain(held, other), other, held))
        for other, (other_loss, _) in reached.items():
            self.prices[other] += loss - other_loss
        while (giver := self._hand_over(reached[person][1], person)) is not None:
            person = giver

    def _gain(self, package: str, person: str) -> float:
        return self.fits[package][person] - self.prices[person]

    def _hand_over(self, package: str, person: str) -> str | None:
        """Returns who had it before."""
        giver = self.takers.get(package)
        if giver is not None:
            self.holdings[giver].remove(package)
        self.takers[package] = person
        self.holdings[person].append(package)
        return giver

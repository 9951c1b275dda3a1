"""Dependencies between source packages."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import NONE, Ints, chance, draw, draw_preferring, draw_within
from ingest.simulation.packages import HUB, Packages
from ingest.simulation.scales import Sizes


class Relation(IntEnum):
    """How an edge is spelled in a Packages stanza."""

    PLAIN = 0
    VERSIONED = 1
    ANY_ARCHITECTURE = 2
    ALTERNATIVE = 3
    # The paper's graph, and so `Sizes.edges`, leaves these two out.
    VIRTUAL = 4
    PRE_DEPENDS = 5


RELATION_WEIGHTS = (0.44, 0.40, 0.05, 0.06, 0.035, 0.015)
HUB_DEPENDENT_SHARE = 0.45
SAME_TEAM_SHARE = 0.45
ADDED_LATER_SHARE = 0.2
OVERDRAW = 3  # Candidates per wanted edge, since repeats and removed packages use some up.


@dataclass(frozen=True)
class Edges:
    """Distinct pairs without self-loops, sorted by dependent."""

    dependent: Ints
    dependency: Ints
    relation: Ints
    since: Ints

    def during(self, cycle: int, packages: Packages) -> "Edges":
        present = packages.present[cycle]
        live = (self.since <= cycle) & present[self.dependent] & present[self.dependency]
        return Edges(
            self.dependent[live], self.dependency[live], self.relation[live], self.since[live]
        )

    def draw_neighbours(self, rng: Generator, wanted: Ints) -> Ints:
        """A dependency or a dependent of each wanted package, or NONE."""
        near = np.append(self.dependent, self.dependency)
        far = np.append(self.dependency, self.dependent)
        # Sharing the hub with half the archive makes nobody a neighbour.
        drawn = draw_within(rng, near, (far != HUB).astype(np.float64), wanted)
        return np.append(far, NONE)[drawn]


def make_edges(rng: Generator, sizes: Sizes, packages: Packages) -> Edges:
    dependent, dependency = _candidate_pairs(rng, packages, OVERDRAW * sizes.edges)
    relation = draw(rng, RELATION_WEIGHTS, len(dependent))
    relation[dependency == HUB] = Relation.VERSIONED

    in_last_release = packages.present[-1][dependent] & packages.present[-1][dependency]
    counted = np.cumsum(in_last_release & (relation < Relation.VIRTUAL))
    needed = np.searchsorted(counted, sizes.edges) + 1
    kept = np.argsort(dependent[:needed], kind="stable")
    is_later = chance(rng, ADDED_LATER_SHARE, len(kept)) & (dependency[kept] != HUB)
    since = np.where(is_later, rng.integers(sizes.releases, size=len(kept)), 0)
    return Edges(dependent[kept], dependency[kept], relation[kept], since)


def _candidate_pairs(rng: Generator, packages: Packages, count: int) -> tuple[Ints, Ints]:
    """The hub's edges, then the others in random order, so that any long prefix is a graph."""
    total = len(packages)
    hub_dependents = rng.choice(total, round(HUB_DEPENDENT_SHARE * total), replace=False)
    appeal = np.where(np.arange(total) == HUB, 0.0, packages.popularity)
    dependent = draw(rng, rng.lognormal(0, 0.9, total), count)
    dependency = np.where(
        chance(rng, SAME_TEAM_SHARE, count),
        draw_preferring(rng, packages.team, appeal, packages.team[dependent]),
        draw(rng, appeal, count),
    )
    dependent = np.append(hub_dependents, dependent)
    dependency = np.append(np.full(len(hub_dependents), HUB), dependency)
    firsts = np.sort(np.unique(dependent * total + dependency, return_index=True)[1])
    firsts = firsts[dependent[firsts] != dependency[firsts]]
    return dependent[firsts], dependency[firsts]

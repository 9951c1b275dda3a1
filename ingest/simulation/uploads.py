"""Who uploads which package when, and which release ships it."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import NONE, Flags, Ints, chance, draw, draw_preferring, run_starts
from ingest.simulation.graph import Edges
from ingest.simulation.packages import Packages
from ingest.simulation.people import People
from ingest.simulation.timeline import DAY, Timeline

TYPICAL_UPLOADS = 0.45  # Per package and half-year: most cycles leave a typical package alone.
MOST_UPLOADS = 20
HANDOVER_RATE = 0.13  # Per cycle with an upload, on top of retirements.
SUCCESSOR_WEIGHTS = (0.6, 0.32, 0.08)  # A teammate, a neighbour's owner, anyone.
SIGNER_WEIGHTS = (0.76, 0.08, 0.06, 0.10)  # The owner, the previous one, a teammate, a prolific.
NEW_UPSTREAM_SHARE = 0.35
LATE_SHARE = 0.07  # Of the uploads that are their package's last in a cycle.
FREEZE = 21 * DAY


@dataclass(frozen=True)
class Uploads:
    """One row per changelog entry, sorted by package, then time."""

    package: Ints
    time: Ints
    cycle: Ints
    is_late: Flags  # Misses the release that its cycle leads up to, and ships in the next.
    is_new_upstream: Flags
    is_debut: Flags  # The upload with which its signer joins.
    signer: Ints
    owner: Ints

    def __len__(self) -> int:
        return len(self.package)

    def shipped(self, release: int, packages: Packages) -> Ints:
        """By package, the upload that a release ships, or NONE if it lacks the package."""
        newest = np.full(len(packages), NONE)
        rows = np.flatnonzero(self.cycle + self.is_late <= release)
        np.maximum.at(newest, self.package[rows], rows)
        return np.where(packages.present[release], newest, NONE)


class _Ownership:
    """Who looks after each package, as the cycles go by."""

    def __init__(self, rng: Generator, packages: Packages, people: People, edges: Edges) -> None:
        self.rng, self.packages, self.people, self.edges = rng, packages, people, edges
        self.owner = np.full(len(packages), NONE)
        self.previous = np.full(len(packages), NONE)

    def assign(self, package: Ints, successor: Ints) -> None:
        self.previous[package] = self.owner[package]
        self.owner[package] = successor

    def hand_over(self, cycle: int, touched: Ints) -> None:
        is_orphan = ~self._is_active(cycle, self.owner[touched])
        package = touched[is_orphan | chance(self.rng, HANDOVER_RATE, len(touched))]
        teammate = self._teammates(cycle, package)
        neighbour = self.edges.during(cycle, self.packages).draw_neighbours(self.rng, package)
        neighbours_owner = np.where(neighbour == NONE, NONE, self.owner[neighbour])
        anyone = draw(self.rng, self.people.energy * self.people.active(cycle), len(package))
        route = draw(self.rng, SUCCESSOR_WEIGHTS, len(package))
        successor = np.choose(route, [teammate, neighbours_owner, anyone])
        self.assign(package, np.where(self._is_active(cycle, successor), successor, teammate))

    def draw_signers(self, cycle: int, package: Ints) -> Ints:
        owner = self.owner[package]
        prolific = self.rng.choice(np.flatnonzero(self.people.is_prolific), len(package))
        options = [owner, self.previous[package], self._teammates(cycle, package), prolific]
        signer = np.choose(draw(self.rng, SIGNER_WEIGHTS, len(package)), options)
        return np.where(self._is_active(cycle, signer), signer, owner)

    def _teammates(self, cycle: int, package: Ints) -> Ints:
        weights = self.people.energy * self.people.active(cycle)
        return draw_preferring(self.rng, self.people.team, weights, self.packages.team[package])

    def _is_active(self, cycle: int, person: Ints) -> Flags:
        is_active: Flags = (person != NONE) & self.people.active(cycle)[person]
        return is_active


def make_uploads(
    rng: Generator, timeline: Timeline, packages: Packages, people: People, edges: Edges
) -> Uploads:
    ownership = _Ownership(rng, packages, people, edges)
    pace = TYPICAL_UPLOADS * rng.lognormal(0.7 * packages.trouble, 0.5)
    pace = np.minimum(pace, MOST_UPLOADS)
    cycles = []
    for cycle in range(timeline.releases + 1):
        present = packages.present[cycle]
        arrives = present & ~packages.present[cycle - 1] if cycle else present
        counts = np.maximum(rng.poisson(pace * present * timeline.half_years(cycle)), arrives)
        ownership.hand_over(cycle, np.flatnonzero(counts))

        # Every newcomer adopts a package, so that everyone appears in some changelog.
        newcomer = np.flatnonzero(people.joins == cycle)
        adopted = draw_preferring(rng, packages.team, pace * present, people.team[newcomer])
        distinct, firsts = np.unique(adopted, return_index=True)
        ownership.assign(distinct, newcomer[firsts])

        routine = np.repeat(np.arange(len(packages)), counts)
        package = np.append(routine, adopted)
        signer = np.append(ownership.draw_signers(cycle, routine), newcomer)
        start, end = timeline.span(cycle)
        time = rng.integers(start, end, len(package))
        order = np.lexsort((time, package))
        package, signer, time = package[order], signer[order], time[order]

        is_late = np.roll(run_starts(package), -1) & chance(rng, LATE_SHARE, len(package))
        # A late upload needs an older version to ship in its place, and a release to ship in.
        stays = packages.present[cycle + 1] if cycle < timeline.releases else False
        is_late &= (~arrives & stays)[package]
        frozen = np.maximum(time, rng.integers(end - FREEZE, end, len(package)))
        cycles.append(
            Uploads(
                package=package,
                time=np.where(is_late, frozen, time),
                cycle=np.full(len(package), cycle),
                is_late=is_late,
                is_new_upstream=chance(rng, NEW_UPSTREAM_SHARE, len(package)),
                is_debut=order >= len(routine),
                signer=signer,
                owner=ownership.owner[package],
            )
        )
    return _merge(cycles)


def _merge(cycles: list[Uploads]) -> Uploads:
    order = np.argsort(np.concatenate([cycle.package for cycle in cycles]), kind="stable")
    columns = {
        field.name: np.concatenate([getattr(cycle, field.name) for cycle in cycles])[order]
        for field in fields(Uploads)
    }
    return Uploads(**columns)

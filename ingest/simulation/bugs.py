"""Bug reports, and the uploads that fix them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import NONE, Floats, Ints, chance, run_starts
from ingest.simulation.graph import Edges
from ingest.simulation.packages import Packages
from ingest.simulation.timeline import DAY, Timeline
from ingest.simulation.uploads import Uploads
from ingest.simulation.versions import Versions

FIRST_BUG = 100_001
# Effects on the logarithm of a package's bug rate.
TROUBLE_EFFECT = 1.1
SIZE_EFFECT = 0.35
NEW_UPSTREAM_EFFECT = 0.5
DEPENDENCY_EFFECT = 0.25
DRIFT_SPREAD = 0.6
DRIFT_MEMORY = 0.85
# Reports rise and then ease off over the years, as Ubuntu's did.
VOLUME_CURVE = (0.4, 1.0, 1.3, 1.2, 1.0)
UNASSIGNED_SHARE = 0.012
SECOND_TASK_SHARE = 0.04
SECOND_TASK_DELAY = 10 * DAY
FIXED_SHARE = 0.25
MOST_FIXES = 4


@dataclass(frozen=True)
class Tasks:
    """One row per bug and package, in order of time. The package may be NONE."""

    bug: Ints
    package: Ints
    time: Ints

    def __len__(self) -> int:
        return len(self.bug)


@dataclass(frozen=True)
class Fixes:
    """Upload `n` fixes `bugs[start[n]:stop[n]]`."""

    bugs: Ints
    start: Ints
    stop: Ints


def make_tasks(
    rng: Generator,
    total: int,
    timeline: Timeline,
    packages: Packages,
    edges: Edges,
    uploads: Uploads,
    versions: Versions,
) -> Tasks:
    drift = rng.normal(0, DRIFT_SPREAD, len(packages))
    counts = np.zeros(len(packages), dtype=np.int64)
    next_bug, batches = FIRST_BUG, []
    for release, volume in enumerate(_volumes(rng, total, timeline).tolist()):
        live = edges.during(release, packages)
        has_new_upstream = np.zeros(len(packages), dtype=np.bool_)
        ships_now = uploads.cycle + uploads.is_late == release
        has_new_upstream[uploads.package[ships_now & uploads.is_new_upstream]] = True
        shock = rng.normal(0, DRIFT_SPREAD * np.sqrt(1 - DRIFT_MEMORY**2), len(packages))
        drift = DRIFT_MEMORY * drift + shock
        rate = packages.present[release] * np.exp(
            TROUBLE_EFFECT * packages.trouble
            + SIZE_EFFECT * np.log(versions.size_bytes[uploads.shipped(release, packages)])
            + NEW_UPSTREAM_EFFECT * has_new_upstream
            + DEPENDENCY_EFFECT * _inherited_trouble(live, counts)
            + drift
        )
        counts = rng.multinomial(volume, rate / rate.sum())
        batches.append(_report(rng, counts, next_bug, timeline.span(release + 1), live))
        next_bug += volume

    bug, package, time = np.concatenate(batches, axis=1)
    order = np.argsort(time, kind="stable")
    return Tasks(bug[order], package[order], time[order])


def make_fixes(rng: Generator, uploads: Uploads, tasks: Tasks) -> Fixes:
    """An upload fixes some of the bugs filed on its package since the upload before."""
    stride = max(uploads.time.max(), tasks.time.max()) + 1
    task_keys = tasks.package * stride + tasks.time
    order = np.argsort(task_keys, kind="stable")
    stop = np.searchsorted(task_keys[order], uploads.package * stride + uploads.time)
    waiting = np.where(run_starts(uploads.package), 0, np.diff(stop, prepend=0))
    fixed = np.minimum(rng.binomial(waiting, FIXED_SHARE), MOST_FIXES)
    return Fixes(tasks.bug[order], stop - fixed, stop)


def _volumes(rng: Generator, total: int, timeline: Timeline) -> Ints:
    """How many bugs are filed between each release and the next."""
    age = np.linspace(0, len(VOLUME_CURVE) - 1, timeline.releases)
    weight = np.interp(age, np.arange(len(VOLUME_CURVE)), VOLUME_CURVE)
    weight *= [timeline.half_years(release + 1) for release in range(timeline.releases)]
    return rng.multinomial(total, weight / weight.sum())


def _inherited_trouble(edges: Edges, earlier_bugs: Ints) -> Floats:
    """By package, the log of the mean bug count of its dependencies."""
    size = len(earlier_bugs)
    bugs = np.bincount(edges.dependent, earlier_bugs[edges.dependency], minlength=size)
    mean: Floats = bugs / np.maximum(np.bincount(edges.dependent, minlength=size), 1)
    return np.log1p(mean)


def _report(
    rng: Generator, counts: Ints, first_bug: int, span: tuple[int, int], edges: Edges
) -> Ints:
    """One cycle's tasks, as three rows: bug, package and time."""
    start, end = span
    package = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    package[chance(rng, UNASSIGNED_SHARE, len(package))] = NONE
    bug = first_bug + np.arange(len(package))
    time = np.sort(rng.integers(start, end, len(package)))

    shared = np.flatnonzero(chance(rng, SECOND_TASK_SHARE, len(package)))
    neighbour = edges.draw_neighbours(rng, package[shared])
    later = rng.integers(time[shared], np.minimum(time[shared] + SECOND_TASK_DELAY, end))
    second_tasks = np.stack([bug[shared], neighbour, later])[:, neighbour != NONE]
    return np.concatenate([np.stack([bug, package, time]), second_tasks], axis=1)

"""The version number and size that each upload gives its package."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import Ints, chance, run_starts, running_total
from ingest.simulation.packages import Packages
from ingest.simulation.uploads import Uploads

CANDIDATE_EVERY = 14  # One upstream version in so many is a release candidate of the next.
MINORS_PER_MAJOR = 12  # Past 9, so that sorting as text goes wrong.
EPOCH_SHARE = 0.08
GROWTH_PERCENT = (-10, 15)  # The range of the change in size with a new upstream version.


@dataclass(frozen=True)
class Versions:
    """Row for row with the uploads."""

    text: list[str]
    size_bytes: Ints


def make_versions(rng: Generator, packages: Packages, uploads: Uploads) -> Versions:
    package, is_first = uploads.package, run_starts(uploads.package)
    revision = 1 + running_total(np.ones_like(package), is_first | uploads.is_new_upstream)
    first_step = rng.integers(1, 60, len(packages))
    step = first_step[package] + running_total(uploads.is_new_upstream, is_first)

    # An epoch restarts the numbering, so that only the epoch keeps those versions in order.
    restart = first_step + rng.integers(4, size=len(packages))
    has_epoch = chance(rng, EPOCH_SHARE, len(packages))[package] & (step >= restart[package])
    step = np.where(has_epoch, step - restart[package] + 1, step)
    is_candidate = step % CANDIDATE_EVERY == 0
    major, minor = np.divmod(step - (step - 1) // CANDIDATE_EVERY, MINORS_PER_MAJOR)

    parts = (column.tolist() for column in (has_epoch, major, minor, is_candidate, revision))
    growth = rng.integers(*GROWTH_PERCENT, len(uploads)) * uploads.is_new_upstream
    log_size = packages.log_size[package] + running_total(growth, is_first) / 100
    return Versions(list(map(_spell, *parts)), np.exp(log_size).astype(np.int64) + 1024)


def without_epoch(version: str) -> str:
    return version.rpartition(":")[2]


def _spell(has_epoch: bool, major: int, minor: int, is_candidate: bool, revision: int) -> str:
    return f"{'1:' * has_epoch}{major}.{minor}{'~rc1' * is_candidate}-{revision}"

"""Vectorised draws and running totals that the parts of the simulation share."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NONE = -1  # In an array of indices: no package, no person.


def chance(rng: Generator, probability: float, count: int) -> Flags:
    return rng.random(count) < probability


def draw(rng: Generator, weights: Floats | Sequence[float], count: int) -> Ints:
    """Indices into `weights`, drawn with replacement."""
    return rng.choice(len(weights), size=count, p=np.divide(weights, np.sum(weights)))


def draw_within(rng: Generator, groups: Ints, weights: Floats, wanted: Ints) -> Ints:
    """For each wanted group, the index of a member drawn by weight, or NONE if it has none."""
    members = np.flatnonzero(weights > 0)
    members = members[np.argsort(groups[members], kind="stable")]
    starts = np.searchsorted(groups[members], wanted, side="left")
    stops = np.searchsorted(groups[members], wanted, side="right")
    totals = np.append(0.0, np.cumsum(weights[members]))
    points = rng.uniform(totals[starts], totals[stops])
    # Rounding can put a point just outside its group.
    positions = np.clip(np.searchsorted(totals, points) - 1, starts, stops - 1)
    return np.where(starts < stops, np.append(members, NONE)[positions], NONE)


def draw_preferring(rng: Generator, groups: Ints, weights: Floats, wanted: Ints) -> Ints:
    """Like `draw_within`, but an empty group borrows from all the others."""
    drawn = draw_within(rng, groups, weights, wanted)
    return np.where(drawn == NONE, draw(rng, weights, len(wanted)), drawn)


def run_starts(values: Ints) -> Flags:
    """Marks the first of each run of equal values."""
    return np.append(True, values[1:] != values[:-1])


def running_total(steps: Ints | Flags, restarts: Flags) -> Ints:
    """A cumulative sum that is zero at every restart."""
    totals = np.cumsum(steps, dtype=np.int64)
    totals -= totals[restarts][np.cumsum(restarts) - 1]
    return totals

"""The correlated repeated unions model of Benson, Kumar and Tomkins (Sequences of Sets, KDD 2018).

A new set's repeated members are drawn like this. Pick an earlier set by its recency weight, and
take each of its members with the correlation probability. Repeat until there are enough. If the
last draw brings too many, keep a random few of them.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import comb
from scipy.stats import binom

from ml.task import Scores

Counts = NDArray[np.int64]
# The likelihood sums over every order in which members could be drawn, at a cost of 3 ** size.
MAX_REPEAT_SIZE = 5
# Keeps a weight that the data would set to zero from underflowing.
_LOG_WEIGHT_BOUNDS = (-20, 20)


@dataclass(frozen=True)
class Repeats:
    """Observed sets with `size` repeated members. Columns are the earlier sets, latest first."""

    size: int
    # How many members each earlier set has; zero past the start of a sequence.
    set_sizes: Counts
    # Which of the repeated members it has, a bit for each.
    masks: Counts
    # How often each row was observed.
    counts: Counts


class Likelihood:
    """The probability of each row of `Repeats`, as a function of the recency weights."""

    def __init__(self, repeats: Repeats, correlation: float) -> None:
        self._size = repeats.size
        self.counts = torch.from_numpy(repeats.counts.astype(float))
        held, following = _moves(repeats.size)
        self._held, self._following = torch.from_numpy(held), torch.from_numpy(following)

        # Axes: row, state or move, earlier set. A state is the members drawn so far.
        masks = repeats.masks[:, None, :]
        states = np.arange(2**repeats.size - 1)[:, None]
        undrawn = repeats.set_sizes[:, None, :] - np.bitwise_count(masks & states)
        self._any_new = torch.from_numpy(1 - (1 - correlation) ** undrawn)

        added = (following & ~held)[:, None]
        is_last = (following == 2**repeats.size - 1).astype(int)[:, None]
        chances = _draw_chances(int(repeats.set_sizes.max()), repeats.size, correlation)
        exactly = chances[is_last, undrawn[:, held], np.bitwise_count(added)]
        self._exactly = torch.from_numpy(exactly * (masks & added == added))

    def __call__(self, weights: torch.Tensor) -> torch.Tensor:
        # A draw that brings nothing new is simply repeated, so it is conditioned away.
        moves = (self._exactly @ weights) / (self._any_new @ weights)[:, self._held]
        nowhere = torch.zeros(len(moves), 2**self._size, dtype=torch.float64)
        states = nowhere.index_fill(1, torch.tensor(0), 1)
        finished = nowhere[:, -1]
        for _ in range(self._size):
            states = nowhere.index_add(1, self._following, states[:, self._held] * moves)
            finished = finished + states[:, -1]
        return finished


def fit_weights(observations: list[Repeats], correlation: float) -> Scores:
    """The recency weights of greatest likelihood, summing to one."""
    likelihoods = [Likelihood(repeats, correlation) for repeats in observations]
    total = sum(float(likelihood.counts.sum()) for likelihood in likelihoods)

    def loss_and_gradient(log_weights: Scores) -> tuple[float, Scores]:
        point = torch.tensor(log_weights, requires_grad=True)
        terms = [each.counts @ each(point.softmax(0)).log() for each in likelihoods]
        loss = -torch.stack(terms).sum() / total
        return loss.item(), torch.autograd.grad(loss, point)[0].numpy()

    torch.set_num_threads(1)
    start = np.zeros(observations[0].set_sizes.shape[1])
    bounds = [_LOG_WEIGHT_BOUNDS] * len(start)
    weights: Scores = np.exp(minimize(loss_and_gradient, start, jac=True, bounds=bounds).x)
    weights /= weights.sum()
    return weights


def first_draw_odds(set_sizes: Counts, weights: Scores, correlation: float) -> Scores:
    """In proportion to the chance that a draw of one member takes a given one from a given set."""
    return weights * (1 - (1 - correlation) ** set_sizes) / set_sizes


@cache
def _moves(size: int) -> tuple[Counts, Counts]:
    """Every state, as a mask, with every larger state that one draw can lead to."""
    states = range(2**size)
    held, following = np.array([(a, b) for a in states for b in states if a & b == a != b]).T
    return held.copy(), following.copy()


def _draw_chances(largest_set: int, size: int, correlation: float) -> Scores:
    """The chance that a draw adds exactly some given members.

    Axes: whether they complete the set, the set's undrawn members, how many are given.
    """
    undrawn, given, surplus = np.ogrid[: largest_set + 1, : size + 1, : largest_set + 1]
    with_surplus = correlation**given * binom.pmf(
        surplus, np.maximum(undrawn - given, 0), correlation
    )
    # One in C(given + surplus, given) ways of cutting back to size keeps the given ones.
    return np.stack([with_surplus[..., 0], (with_surplus / comb(given + surplus, given)).sum(-1)])

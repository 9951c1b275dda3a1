"""The correlated repeated unions model, against the process that it describes."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import torch

from ml.developers import sequence_of_sets
from ml.developers.repeated_unions import Likelihood
from ml.settings import Settings
from ml.task import Problem


def draw(rng, sets, weights, correlation, size):
    """The process itself. The latest set comes first."""
    drawn = set()
    while len(drawn) < size:
        (earlier,) = rng.choices(sets, weights)
        new = [member for member in earlier if member not in drawn and rng.random() < correlation]
        drawn |= set(rng.sample(new, min(len(new), size - len(drawn))))
    return "".join(sorted(drawn))


def lists(cases, cutoff_index=1):
    """Rows for pairs of earlier sets and the next set. A set is a string of letters."""
    rows = pd.DataFrame(
        {
            "release": f"r{cutoff_index}",
            "cutoff_index": cutoff_index,
            "list_id": cutoff_index * 100_000 + number,
            "developer_id": person,
            "is_own": True,
            "is_developer": person in following,
            # Every other release, to show that sets are counted and not releases.
            "releases_ago": [2 * n + 1 for n, members in enumerate(sets) if person in members],
        }
        for number, (sets, following) in enumerate(cases)
        for person in sorted(set("".join(sets)))
    )
    return rows.astype({"releases_ago": pd.ArrowDtype(pa.list_(pa.int32()))})


def likelihood(sets, following, weights, correlation):
    (repeats,) = sequence_of_sets.repeats(lists([(sets, following)]))
    return Likelihood(repeats, correlation)(torch.tensor(weights, dtype=torch.float64)).item()


def test_the_likelihood_of_one_repeat_by_hand():
    # {a, b} yields somebody with chance 3/4, and a in half of those draws. {b} does with 1/2.
    expected = 0.8 * 0.75 / 2 / (0.8 * 0.75 + 0.2 * 0.5)
    assert likelihood(["ab", "b"], "a", [0.8, 0.2], 0.5) == pytest.approx(expected)


@pytest.mark.parametrize(("size", "correlation"), [(1, 0.3), (2, 0.9), (3, 0.5)])
def test_likelihoods_are_the_frequencies_of_the_process(size, correlation):
    rng, sets, weights = random.Random(size), ["abc", "cd", "a", "bde"], [0.5, 0.25, 0.15, 0.1]
    outcomes = Counter(draw(rng, sets, weights, correlation, size) for _ in range(20_000))
    found = {each: likelihood(sets, each, weights, correlation) for each in outcomes}
    assert sum(found.values()) == pytest.approx(1)
    assert found == pytest.approx({each: n / 20_000 for each, n in outcomes.items()}, abs=0.01)


@pytest.fixture(scope="module")
def problem():
    rng = random.Random(0)

    def case():
        sets = ["".join(rng.sample("abcdefgh", rng.randint(2, 3))) for _ in range(3)]
        return sets, draw(rng, sets, [0.7, 0.2, 0.1], 0.5, rng.randint(1, 2))

    past = lists([case() for _ in range(3000)])
    target = lists([(["a", "b", "c"], "")] * 500, 2).drop(columns="is_developer")
    return Problem(past, target)


def test_weights_are_recovered_and_twenty_draws_follow_them(problem):
    prediction = sequence_of_sets.predict(problem)
    weights = prediction.parameters["recency_weights"]
    assert weights == pytest.approx([0.7, 0.2, 0.1], abs=0.03)
    draws = np.nan_to_num(prediction.scores).reshape(500, 3)
    assert set(draws.sum(axis=1)) == {20}
    assert draws.mean(axis=0) / 20 == pytest.approx(weights, abs=0.02)
    # Somebody who is never drawn is not ranked.
    assert np.isnan(prediction.scores).any() and 0 not in prediction.scores


def test_the_seed_decides_the_draws(problem):
    def draws(seed):
        seeded = Problem(problem.past, problem.target, Settings(seed=seed))
        return np.nan_to_num(sequence_of_sets.predict(seeded).scores).tolist()

    assert draws(1) == draws(1) != draws(2)

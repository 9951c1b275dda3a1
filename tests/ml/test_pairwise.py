"""Algorithm 1 and its two losses."""

from math import exp, log, tanh

import numpy as np
import pytest
import torch

from ml.developers import pairwise
from ml.developers.rankers import HIDDEN_UNITS, L2_WEIGHT, LogisticRanker, PerceptronRanker


def sigmoid(x):
    return 1 / (1 + exp(-x))


def fill(layer, weight, bias):
    torch.nn.init.constant_(layer.weight, weight)
    torch.nn.init.constant_(layer.bias, bias)


def batches(values, is_positive, instances, size):
    features = np.array(values, float)[:, None]
    return list(pairwise.batches(features, np.array(is_positive), np.array(instances), size))


def test_the_logistic_loss_by_hand():
    ranker = LogisticRanker(1)
    fill(ranker.linear, 2, -1)
    (batch,) = batches([1, 0, 0.5], [True, False, False], [0, 0, 0], 1)
    hinges = [sigmoid(-1) - sigmoid(1) + 1, sigmoid(0) - sigmoid(1) + 1]
    assert pairwise.batch_loss(ranker, batch).item() == pytest.approx(sum(hinges) / 2)


def test_the_perceptron_loss_by_hand():
    ranker = PerceptronRanker(1)
    fill(ranker.hidden, 0.5, 0.1)
    fill(ranker.output, 0.25, 3)
    (batch,) = batches([1, 0], [True, False], [0, 0], 1)
    positive, negative = (HIDDEN_UNITS * 0.25 * tanh(0.5 * x + 0.1) + 3 for x in (1, 0))
    a, b = log(1 + exp(1)), log(1 + exp(0))
    squares = HIDDEN_UNITS * (0.5**2 + 0.1**2 + 0.25**2) + 3**2 + 1**2 + 0**2
    expected = sigmoid(a * (negative - positive - b)) + L2_WEIGHT * squares
    assert pairwise.batch_loss(ranker, batch).item() == pytest.approx(expected)


def test_batch_size_one_is_the_papers_loop():
    instances = [(1.0, 0.0), (0.2, 0.9), (0.7, 0.1)]
    weight = bias = 0.0
    for _ in range(10):
        for positive, negative in instances:
            slopes = [
                sigmoid(weight * x + bias) * sigmoid(-weight * x - bias)
                for x in (positive, negative)
            ]
            weight -= 0.005 * (slopes[1] * negative - slopes[0] * positive)
            bias -= 0.005 * (slopes[1] - slopes[0])

    ranker = LogisticRanker(1)
    fill(ranker.linear, 0, 0)
    pairwise.train(ranker, batches(np.ravel(instances), [True, False] * 3, [0, 0, 1, 1, 2, 2], 1))
    assert [p.item() for p in ranker.parameters()] == pytest.approx([weight, bias], abs=1e-12)


@pytest.mark.parametrize("kind", [LogisticRanker, PerceptronRanker])
def test_a_batchs_loss_is_the_sum_of_its_instances(kind):
    rows = [0.3, 0.9, 0.1, 0.5, 0.4, 0.8, 0.2], [True, False, False, True, True, False, False]
    instances = [0, 0, 1, 1, 1, 1, 1]
    ranker = kind(1)
    (whole,) = batches(*rows, instances, 5)
    parts = [pairwise.batch_loss(ranker, each).item() for each in batches(*rows, instances, 1)]
    assert len(parts) == 2
    assert pairwise.batch_loss(ranker, whole).item() == pytest.approx(sum(parts))

"""The paper's Algorithm 1: learn to score a package's next developers above the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from ml.developers.rankers import RANKERS, Ranker
from ml.settings import Settings
from ml.task import Prediction, Scores, TooLittleHistoryError

# Section 7.2.
EPOCHS = 10
LEARNING_RATE = 0.005
# A batch sums its instances' losses, so it takes the steps of the paper's loop all at once. That
# follows the loop closely while a batch is a small part of an epoch and its step stays short.
_STEPS_PER_EPOCH = 16
_LARGEST_DEFAULT_BATCH = 256


class Batch(NamedTuple):
    instance_count: int
    features: torch.Tensor
    # For each pair: its two rows of `features`, and its share of its instance's loss.
    positives: torch.Tensor
    negatives: torch.Tensor
    shares: torch.Tensor


def fit_and_score(
    kind: str, training: pd.DataFrame, target: pd.DataFrame, columns: list[str], settings: Settings
) -> Prediction:
    # An instance is a list with both a right and a wrong candidate.
    labels = training["is_developer"].astype(bool).groupby(training["list_id"])
    training = training[labels.transform("any") & ~labels.transform("all")]
    if training.empty:
        raise TooLittleHistoryError
    # Raw counts reach the thousands, where a sigmoid or tanh has no gradient.
    features, targets = (np.log1p(rows[columns].to_numpy(float)) for rows in (training, target))
    scale = np.maximum(features.max(axis=0), np.log(2))

    instances = pd.factorize(training["list_id"])[0]
    instance_count = int(instances[-1]) + 1
    batch_size = settings.batch_size or int(
        np.clip(instance_count // _STEPS_PER_EPOCH, 1, _LARGEST_DEFAULT_BATCH)
    )
    is_positive = training["is_developer"].to_numpy(bool)
    # One thread is quicker on arrays this small, and adds up the same way on every machine.
    torch.set_num_threads(1)
    torch.manual_seed(settings.seed)
    ranker = RANKERS[kind](len(columns))
    train(ranker, list(batches(features / scale, is_positive, instances, batch_size)))

    # Rows that are alike must tie exactly, which a matrix product does not promise.
    alike = target.groupby(columns, sort=False).ngroup().to_numpy()
    firsts = np.unique(alike, return_index=True)[1]
    scores = ranker(torch.from_numpy(targets[firsts] / scale)).detach().numpy()[alike]
    return Prediction(scores, {"batch_size": batch_size, "instances": instance_count})


def batches(
    features: Scores, is_positive: NDArray[np.bool_], instances: NDArray[np.int64], size: int
) -> Iterator[Batch]:
    """Instances are numbered from 0 and come in order: by release, then by package."""
    rows = pd.DataFrame({"instance": instances, "row": np.arange(len(instances))})
    pairs = rows[is_positive].merge(rows[~is_positive], on="instance")
    pair_instances, positives, negatives = pairs.to_numpy().T
    shares = 1 / np.bincount(pair_instances)[pair_instances]
    instance_count = int(instances[-1]) + 1
    for first in range(0, instance_count, size):
        span = [first, min(first + size, instance_count)]
        start, end = np.searchsorted(instances, span)
        within = slice(*np.searchsorted(pair_instances, span))
        arrays = features[start:end], positives[within] - start, negatives[within] - start
        yield Batch(span[1] - first, *map(torch.tensor, (*arrays, shares[within])))


def batch_loss(ranker: Ranker, batch: Batch) -> torch.Tensor:
    scores = ranker(batch.features)
    losses = ranker.pair_losses(scores[batch.positives], scores[batch.negatives])
    return losses @ batch.shares + batch.instance_count * ranker.penalty()


def train(ranker: Ranker, epoch: list[Batch]) -> None:
    """Plain stochastic gradient descent. torch.optim would take longer to import than this runs."""
    parameters = list(ranker.parameters())
    for batch in epoch * EPOCHS:
        gradients = torch.autograd.grad(batch_loss(ranker, batch), parameters)
        with torch.no_grad():
            for parameter, gradient in zip(parameters, gradients, strict=True):
                parameter.sub_(gradient, alpha=LEARNING_RATE)

"""The paper's Algorithm 1: learn to score a package's next developers above its other candidates."""

import numpy as np
import pandas as pd
import torch

from ml.task import Scores, TooLittleHistoryError

# Paper, section 7.2.
EPOCHS = 10
LEARNING_RATE = 0.005
BATCH_SIZE = 128


class LogisticRanker(torch.nn.Module):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.linear = torch.nn.Linear(feature_count, 1, dtype=torch.float64)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(self.linear(features)).squeeze(-1)

    def pair_losses(self, positive: torch.Tensor, negative: torch.Tensor) -> torch.Tensor:
        return torch.relu(negative - positive + 1)


def fit_and_score(training: pd.DataFrame, target: pd.DataFrame, features: list[str]) -> Scores:
    keys = ["release_index", "package"]
    rows = training[keys].assign(row=range(len(training)))
    is_positive = training["is_developer"].to_numpy(bool)
    pairs = rows[is_positive].merge(
        rows[~is_positive], on=keys, suffixes=("_positive", "_negative")
    )
    if pairs.empty:
        raise TooLittleHistoryError
    instances = pairs.groupby(keys).ngroup().to_numpy()
    sizes = np.bincount(instances)
    weights = torch.tensor(1 / sizes[instances])
    bounds = np.concatenate([[0], np.cumsum(sizes)])
    logs = np.log1p(training[features].to_numpy(float))
    mean, spread = logs.mean(axis=0), logs.std(axis=0) + 1e-9
    inputs = torch.tensor((logs - mean) / spread)
    positives, negatives = (
        inputs[pairs[c].to_numpy().copy()] for c in ("row_positive", "row_negative")
    )
    torch.manual_seed(0)
    model = LogisticRanker(len(features))
    optimiser = torch.optim.SGD(model.parameters(), LEARNING_RATE)
    for _ in range(EPOCHS):
        for first in range(0, len(sizes), BATCH_SIZE):
            batch = slice(bounds[first], bounds[min(first + BATCH_SIZE, len(sizes))])
            optimiser.zero_grad()
            (
                model.pair_losses(model(positives[batch]), model(negatives[batch])) @ weights[batch]
            ).backward()
            optimiser.step()
    scores: Scores = (
        model(torch.tensor((np.log1p(target[features].to_numpy(float)) - mean) / spread))
        .detach()
        .numpy()
    )
    return scores

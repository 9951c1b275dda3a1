"""The paper's two scoring functions and their losses (section 6)."""

import torch
from torch.nn.functional import softplus

# The paper gives neither of these.
HIDDEN_UNITS = 16
L2_WEIGHT = 1e-4


class Ranker(torch.nn.Module):
    def pair_losses(self, positive: torch.Tensor, negative: torch.Tensor) -> torch.Tensor:
        """The loss of each pair, from the scores of its right and its wrong candidate."""
        raise NotImplementedError

    def penalty(self) -> torch.Tensor | float:
        """What each instance adds to the mean loss of its pairs."""
        return 0.0


class LogisticRanker(Ranker):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.linear = torch.nn.Linear(feature_count, 1, dtype=torch.float64)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(self.linear(features)).squeeze(-1)

    def pair_losses(self, positive: torch.Tensor, negative: torch.Tensor) -> torch.Tensor:
        return torch.relu(negative - positive + 1)


class PerceptronRanker(Ranker):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.hidden = torch.nn.Linear(feature_count, HIDDEN_UNITS, dtype=torch.float64)
        self.output = torch.nn.Linear(HIDDEN_UNITS, 1, dtype=torch.float64)
        # Section 7.2.
        self.alpha = torch.nn.Parameter(torch.tensor(1.0, dtype=torch.float64))
        self.beta = torch.nn.Parameter(torch.tensor(0.0, dtype=torch.float64))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.output(torch.tanh(self.hidden(features)))
        return scores.squeeze(-1)

    def pair_losses(self, positive: torch.Tensor, negative: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(softplus(self.alpha) * (negative - positive - softplus(self.beta)))

    def penalty(self) -> torch.Tensor:
        values = torch.cat([parameter.flatten() for parameter in self.parameters()])
        return L2_WEIGHT * values @ values


RANKERS = {"lr": LogisticRanker, "mlp": PerceptronRanker}

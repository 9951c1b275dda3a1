"""Models that order a package's candidate developers.

`_auto` models rank the package's own past developers, and `_depn` models add its neighbours'.
Those that need torch import it as they run, because it is optional.
"""

from functools import partial

import numpy as np
import pandas as pd

from ml.developers.ranking import best_choice
from ml.task import Model, Prediction, Problem, Scores

# Paper, section 6.
AUTOREGRESSIVE_FEATURES = [
    "high_urgency_count",
    "medium_urgency_count",
    "low_urgency_count",
    "closed_bug_count",
    "is_own_lag_1",
]


def network_features(k: int) -> list[str]:
    """The paper's five families."""
    return [
        *(f"is_own_lag_{lag}" for lag in range(2, k + 1)),
        *(f"is_neighbour_lag_{lag}" for lag in range(1, k + 1)),
        "is_own_after_neighbour",
        "is_neighbour_after_own",
        "is_neighbour_again",
    ]


def recency(problem: Problem) -> Prediction:
    """Whoever worked on the package most recently comes first."""
    return Prediction(-problem.target["recency_rank"].to_numpy(float))


def majority(problem: Problem, *, with_neighbours: bool) -> Prediction:
    """Whoever worked on it most often, over the span that did best in the release before."""
    k = problem.settings.developer_history_releases

    def scores_by_span(rows: pd.DataFrame) -> dict[str, Scores]:
        spans = {
            "1": ("is_own_lag_1", 1),
            str(k): ("recent_release_count", k),
            "all": ("release_count", k),
        }
        scores = {}
        for span, (count, lags) in spans.items():
            columns = [f"is_neighbour_lag_{lag}" for lag in range(1, lags + 1)]
            is_added = rows[columns].any(axis="columns") & with_neighbours
            # A neighbour's developer comes after all of the package's own.
            scores[span] = np.where(rows["is_own"], rows[count], np.where(is_added, -1, np.nan))
        return scores

    before = problem.validation().target
    span, chosen_on = "1", None
    if not before.empty:
        span, chosen_on = best_choice(before, scores_by_span(before)), before["release"].iloc[0]
    scores = scores_by_span(problem.target)
    variants = {f"k={name}": values for name, values in scores.items()}
    return Prediction(scores[span], {"k": span, "chosen_on": chosen_on}, variants)


def sequence_of_sets(problem: Problem) -> Prediction:
    from ml.developers.sequence_of_sets import predict

    return predict(problem)


def learned(kind: str, problem: Problem, *, with_neighbours: bool) -> Prediction:
    """Algorithm 1 over the last K releases."""
    from ml.developers.pairwise import fit_and_score

    k = problem.settings.developer_history_releases
    columns = AUTOREGRESSIVE_FEATURES + (network_features(k) if with_neighbours else [])
    past, target = problem.past, problem.target
    is_recent = past["cutoff_index"] >= target["cutoff_index"].iloc[0] - k
    is_candidate = (target["is_own"] | with_neighbours).to_numpy()
    training = past[is_recent & (past["is_own"] | with_neighbours)]
    fitted = fit_and_score(kind, training, target[is_candidate], columns, problem.settings)
    scores = np.full(len(target), np.nan)
    scores[is_candidate] = fitted.scores
    return Prediction(scores, fitted.parameters)


MODELS: dict[str, Model] = {
    "recency": recency,
    "sequence_of_sets": sequence_of_sets,
    "majority_auto": partial(majority, with_neighbours=False),
    "lr_auto": partial(learned, "lr", with_neighbours=False),
    "mlp_auto": partial(learned, "mlp", with_neighbours=False),
    "majority_depn": partial(majority, with_neighbours=True),
    "lr_depn": partial(learned, "lr", with_neighbours=True),
    "mlp_depn": partial(learned, "mlp", with_neighbours=True),
}
TORCH_MODELS = ("sequence_of_sets", "lr_auto", "mlp_auto", "lr_depn", "mlp_depn")

DAY_MODELS: dict[str, Model] = {"recency": recency}

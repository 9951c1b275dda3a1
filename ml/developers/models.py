"""Models that order a package's candidate developers."""

import pandas as pd

from ml.developers.ranking import rank_candidates, reciprocal_ranks
from ml.task import Model, Scores, latest_releases

# Paper, sections 6 and 7.2.
AUTOREGRESSIVE_FEATURES = [
    "high_urgency_count",
    "medium_urgency_count",
    "low_urgency_count",
    "closed_bug_count",
    "is_in_last_release",
]
TRAINING_RELEASES = 5
# How often a candidate worked on the package in the last 1, K and all releases.
_MAJORITY_COUNTS = ["is_in_last_release", "recent_release_count", "release_count"]


def recency(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """Whoever worked on the package most recently comes first."""
    return -target["recency_rank"].to_numpy(float)


def majority_auto(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """Whoever worked on it most often, over the span that did best in the release before."""
    span = _MAJORITY_COUNTS[0]
    if not past.empty:
        before = latest_releases(past, 1)

        def mrr(column: str) -> float:
            ranked = rank_candidates(before, before[column].to_numpy(float), "developer_id")
            return reciprocal_ranks(ranked, "is_developer").mean()

        span = max(_MAJORITY_COUNTS, key=mrr)
    return target[span].to_numpy(float)


def lr_auto(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """The paper's logistic ranker on the autoregressive features."""
    # torch takes seconds to import, and a forecast does not need it.
    from ml.developers.pairwise import fit_and_score

    return fit_and_score(latest_releases(past, TRAINING_RELEASES), target, AUTOREGRESSIVE_FEATURES)


MODELS: dict[str, Model] = {
    "recency": recency,
    "majority_auto": majority_auto,
    "lr_auto": lr_auto,
    "default": recency,
}

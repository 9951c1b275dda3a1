"""The default model of developers: the chance that each candidate works on the package."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ml.developers.models import recency
from ml.developers.probability import hit_probabilities
from ml.developers.ranking import rank_candidates
from ml.task import Prediction, Problem, TooLittleHistoryError

# Of right candidates and of wrong ones, below which a fit is worse than `recency`.
FEWEST_CASES = 200


def predict(problem: Problem, columns: Sequence[str]) -> Prediction:
    from ml.learners import chances, matrix, recency_weights

    labels = problem.past["is_developer"].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_CASES:
        raise TooLittleHistoryError
    weights = recency_weights(problem) * problem.past["fit_weight"].to_numpy(float)
    past, target = (matrix(rows, columns) for rows in (problem.past, problem.target))
    scores = chances(past, labels, weights, target, problem.settings.seed)
    return Prediction(scores, columns={"probability": scores})


def fallback(problem: Problem) -> Prediction:
    # `recency` learns nothing, so its ranks in earlier releases are out of sample.
    past_scores = recency(replace(problem, target=problem.past)).scores
    scores = recency(problem).scores
    probabilities = hit_probabilities(
        rank_candidates(problem.past, past_scores, "developer_id"),
        rank_candidates(problem.target, scores),
    )
    aligned = probabilities.reindex(problem.target.index).to_numpy().astype(np.float64)
    return Prediction(scores, columns={"probability": aligned})

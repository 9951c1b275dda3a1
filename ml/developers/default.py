"""The default model of developers: the chance that each candidate works on the package."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.developers.models import recency
from ml.developers.probability import hit_probabilities
from ml.developers.ranking import rank_candidates
from ml.task import Prediction, Predictor, Problem, TooLittleHistoryError

# Of right candidates and of wrong ones, below which a fit is worse than `recency`.
FEWEST_CASES = 200


def fit(past: pd.DataFrame, columns: Sequence[str], seed: int) -> Predictor:
    from ml.learners import fit_chances, matrix, recency_weights

    labels = past["is_developer"].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_CASES:
        raise TooLittleHistoryError
    weights = recency_weights(past) * past["fit_weight"].to_numpy(float)
    chances = fit_chances(matrix(past, columns), labels, weights, seed)

    def predict(rows: pd.DataFrame) -> Prediction:
        scores = chances(matrix(rows, columns))
        return Prediction(scores, columns={"probability": scores})

    return predict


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

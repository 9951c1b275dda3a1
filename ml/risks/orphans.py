"""The chance that a package with a maintainer has none in twelve months.

Packages are orphaned a maintainer at a time, so the model reads only what describes the maintainer.
"""

import pandas as pd

from ml.features import Families, columns_of
from ml.learners import SMALL_TREES, fit_chances, matrix, recency_weights
from ml.risks.task import Risk
from ml.task import Prediction, Predictor, Problem, Scores

# With fewer past cases of either kind, only the overall rate is learned.
_FEWEST_CASES = 10


def silence(problem: Problem) -> Prediction:
    return Prediction(_silent_days(problem.target))


def _silent_days(rows: pd.DataFrame) -> Scores:
    """Zero for a maintainer who never signed an upload, as a team does not."""
    return rows["maintainer_silent_days"].to_numpy(float, na_value=0)


class Orphans(Risk):
    name = "orphans"
    title = "Finding the packages that lose their maintainer"
    what_to_load = (
        "uploads, and listings with maintainers that are a year apart, as `distrocast ingest git` "
        "gives. Debian's releases are too far apart"
    )
    examples, label = "orphan_examples", "becomes_orphaned"
    models, baseline = {"silence": silence}, "silence"
    day_models = models
    scores_table, forecast_table = "orphan_scores", "orphan_forecast"

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        columns = columns_of(families)
        labels = past[self.label].to_numpy(bool)
        if min(labels.sum(), (~labels).sum()) >= _FEWEST_CASES:
            weights = recency_weights(past)
            chances = fit_chances(matrix(past, columns), labels, weights, seed, SMALL_TREES)
            return lambda rows: Prediction(chances(matrix(rows, columns)))

        # The odds grow with the silence, plus a month. An imagined year of 20 packages, with half
        # a case among them, keeps the rate from being zero.
        rate = (labels.sum() + 0.5) / ((30 + _silent_days(past[~labels])).sum() + 20 * 365)

        def predict(rows: pd.DataFrame) -> Prediction:
            odds = rate * (30 + _silent_days(rows))
            return Prediction(odds / (1 + odds))

        return predict

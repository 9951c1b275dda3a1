"""The chance that a package gets no upload in a cycle, as a task."""

import numpy as np
import pandas as pd

from ml.calibration import CHANCE_BANDS, calibration_table
from ml.features import Families, columns_of
from ml.learners import fit_label
from ml.significance import Copies, Measure, Values, means, observed
from ml.task import Metrics, Prediction, Predictor, Problem, Scores, Task
from ml.ties import Ties, centred_ranks, column_dots

# Bands of the time since a package's last upload. One that never had any is in the last band.
_SILENCE_DAYS = (90, 180, 365, 730)


def idle_rate(problem: Problem) -> Prediction:
    """How often packages that had been silent for about as long then got no upload."""
    past, target = (
        np.digitize(rows["days_since_upload"].to_numpy(float), _SILENCE_DAYS)
        for rows in (problem.past, problem.target)
    )
    size = len(_SILENCE_DAYS) + 1
    idle = np.bincount(past, problem.past["is_idle"].to_numpy(float), size)
    # A prior worth two cases decides an empty band: the longer a silence, the likelier it lasts.
    prior = np.arange(1, size + 1) / (size + 1)
    rates = (idle + 2 * prior) / (np.bincount(past, minlength=size) + 2)
    return Prediction(rates[target])


class Uploads(Task):
    name = "uploads"
    title = "The chance of no upload"
    what_to_load = (
        "an uploads table with `distrocast ingest tables`, or changelogs with "
        "`distrocast ingest system`"
    )
    examples, label = "upload_examples", "is_idle"
    models, baseline, main_metrics = {"idle_rate": idle_rate}, "idle_rate", ("brier", "auc")
    day_models = models
    scores_table, forecast_table = "upload_scores", "upload_forecast"
    score_column, judges_chances = "no_upload_probability", True

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        chances = fit_label(past, self.label, columns_of(families), seed)
        return lambda rows: Prediction(chances(rows))

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        return observed(self.measure(rows, prediction.scores), len(rows)) | {"packages": len(rows)}

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(no_upload_probability=prediction.scores)

    def measure(self, rows: pd.DataFrame, scores: Scores) -> Measure:
        labels, ties = rows["is_idle"].to_numpy(float), Ties(scores)
        brier, idle_by_score = means({"brier": (scores - labels) ** 2}), ties.summing(labels)

        def measure(copies: Copies) -> dict[str, Values]:
            sizes, idle = ties.sizes(copies), idle_by_score @ copies
            pair_count = idle.sum(axis=0) * (sizes - idle).sum(axis=0)
            auc = (1 + column_dots(idle, centred_ranks(sizes)) / pair_count) / 2
            return brier(copies) | {"auc": auc}

        return measure

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        return {}, calibration_table(
            CHANCE_BANDS, prediction.scores, rows["is_idle"].to_numpy(float)
        )

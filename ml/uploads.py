"""The chance that a package gets no upload in a cycle, as a task."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from ml.calibration import CHANCE_BANDS, calibration_table
from ml.features import Families, columns_of
from ml.learners import fit_label
from ml.significance import Comparison, Pair, compare_means
from ml.task import Metrics, Prediction, Predictor, Problem, Scores, Task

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
    models, baselines = {"idle_rate": idle_rate}, ("idle_rate",)
    day_models = models
    scores_table, forecast_table = "upload_scores", "upload_forecast"

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        chances = fit_label(past, self.label, columns_of(families), seed)
        return lambda rows: Prediction(chances(rows))

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        metrics = {"brier": self.by_package(rows, prediction.scores).mean(), "packages": len(rows)}
        if rows["is_idle"].nunique() == 2:
            metrics["auc"] = roc_auc_score(rows["is_idle"].to_numpy(bool), prediction.scores)
        return metrics

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(no_upload_probability=prediction.scores)

    def by_package(self, rows: pd.DataFrame, scores: Scores) -> Scores:
        errors: Scores = (scores - rows["is_idle"].to_numpy(float)) ** 2
        return errors

    def compare(
        self, rows: pd.DataFrame, values: Mapping[str, Scores], pairs: Sequence[Pair], seed: int
    ) -> list[Comparison]:
        return compare_means("brier", values, pairs, seed)

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        observed = rows["is_idle"].to_numpy(float)
        return {}, calibration_table(CHANCE_BANDS, prediction.scores, observed)

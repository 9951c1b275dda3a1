"""What the two risks share: a rare event, known late, judged by the top of a ranking."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ml.calibration import calibration_table
from ml.risks.metrics import ranking_measure
from ml.significance import Flags, Measure, observed
from ml.task import Metrics, Prediction, Scores, Task

_BANDS = (0, 0.01, 0.03, 0.1, 0.2, 0.4)


class Risk(Task):
    group = "attention"
    other_outcomes: Sequence[str] = ("known_date", "importance")
    known_date = "known_date"
    main_metrics = ("ap", "p@25")

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        counts = {"cases": int(rows[self.label].sum()), "packages": len(rows)}
        return observed(self.measure(rows, prediction.scores), len(rows)) | counts

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(score=prediction.scores)

    def forecast_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(probability=prediction.scores)

    def measure(self, rows: pd.DataFrame, scores: Scores) -> Measure:
        is_hit, importance = rows[self.label].to_numpy(bool), rows["importance"].to_numpy(float)
        return ranking_measure(is_hit, importance, scores)

    def cases(self, rows: pd.DataFrame) -> dict[str, Flags]:
        metrics = observed(self.measure(rows, np.zeros(len(rows))), len(rows))
        return dict.fromkeys(metrics, rows[self.label].to_numpy(bool))

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        labels = rows[self.label].to_numpy(float)
        metrics = {
            "brier": float(np.mean((prediction.scores - labels) ** 2)),
            "predicted_share": prediction.scores.mean(),
            "observed_share": labels.mean(),
        }
        return metrics, calibration_table(_BANDS, prediction.scores, labels)

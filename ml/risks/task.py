"""What the two risks share: a rare event, known late, judged by the top of a ranking."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ml.calibration import calibration_table
from ml.risks.metrics import Day, compare_days, ranking_metrics
from ml.significance import Comparison, Pair
from ml.task import Metrics, Prediction, Scores, Task

_BANDS = (0, 0.01, 0.03, 0.1, 0.2, 0.4)


class Risk(Task):
    group = "attention"
    other_outcomes: Sequence[str] = ("known_date", "importance")
    known_date = "known_date"

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        day = self._day(rows, {})
        metrics = ranking_metrics(day.is_hit, day.importance, prediction.scores)
        return metrics | {"cases": int(day.is_hit.sum()), "packages": len(rows)}

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(score=prediction.scores)

    def forecast_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(probability=prediction.scores)

    def by_package(self, rows: pd.DataFrame, scores: Scores) -> Scores:
        return scores

    def compare(
        self, rows: pd.DataFrame, values: Mapping[str, Scores], pairs: Sequence[Pair], seed: int
    ) -> list[Comparison]:
        # One day has too few cases to tell rankings apart.
        return []

    def compare_over_all(
        self, tests: Sequence[tuple[pd.DataFrame, Mapping[str, Scores]]], seed: int
    ) -> list[Comparison]:
        days = [self._day(rows, scores) for rows, scores in tests]
        shared = [name for name in tests[0][1] if all(name in day.scores for day in days)]
        pairs = [
            (model, baseline)
            for model in shared
            for baseline in shared
            if baseline in self.baselines and model not in self.baselines
        ]
        return compare_days(days, pairs, seed)

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        observed = rows[self.label].to_numpy(float)
        metrics = {
            "brier": float(np.mean((prediction.scores - observed) ** 2)),
            "predicted_share": prediction.scores.mean(),
            "observed_share": observed.mean(),
        }
        return metrics, calibration_table(_BANDS, prediction.scores, observed)

    def _day(self, rows: pd.DataFrame, scores: Mapping[str, Scores]) -> Day:
        is_hit, importance = rows[self.label].to_numpy(bool), rows["importance"].to_numpy(float)
        return Day(rows["package"].tolist(), is_hit, importance, scores)

"""Bug ranking as a task."""

import pandas as pd

from ml.bugs import default
from ml.bugs.metrics import bug_measure, bug_metrics, rank_errors
from ml.bugs.models import DAY_MODELS, MODELS
from ml.calibration import COUNT_BANDS, calibration_table
from ml.features import Families
from ml.significance import Flags, Measure, observed
from ml.task import Metrics, Prediction, Predictor, Problem, Scores, Task


class Bugs(Task):
    name = "bugs"
    title = "Ranking packages by {bugs}"
    what_to_load = (
        "a bugs table with `distrocast ingest tables`, or changelogs that name their fixes with "
        "`distrocast ingest system`"
    )
    needed_span = "for the six months "
    examples, paper_examples = "bug_trend_examples", "bug_examples"
    label = "bug_count"
    kept_columns = ("release", "package", "bug_count_lag_1")
    models, baseline, main_metrics = MODELS, "smoothing", ("rho", "ndcg@25")
    paper_pairs = (("forest_depn", "forest_auto"),)
    day_models = DAY_MODELS
    scores_table, forecast_table = "bug_scores", "bug_forecast"

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        return default.fit(past, families, seed)

    def fallback(self, problem: Problem) -> Prediction:
        return default.fallback(problem)

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        return bug_metrics(_counts(rows), prediction.scores)

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rows[["release", "package"]].assign(score=prediction.scores)

    def forecast_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        forecast = rows[["release", "package"]].assign(
            expected_bugs=prediction.scores,
            previous_bug_count=rows["bug_count_lag_1"].astype("Int64"),
            **prediction.columns,
        )
        forecast = forecast.sort_values(["expected_bugs", "package"], ascending=[False, True])
        return forecast.assign(rank=range(1, len(forecast) + 1))

    def measure(self, rows: pd.DataFrame, scores: Scores) -> Measure:
        return bug_measure(_counts(rows), scores)

    def cases(self, rows: pd.DataFrame) -> dict[str, Flags]:
        metrics = observed(self.measure(rows, _counts(rows)), len(rows))
        return dict.fromkeys(metrics, _counts(rows) > 0)

    def u_test_samples(self, rows: pd.DataFrame, scores: Scores) -> dict[str, Scores]:
        return rank_errors(_counts(rows), scores)

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        counts, is_eligible = _counts(rows), rows["is_eligible"].to_numpy(bool)
        true, eligible = counts[is_eligible], prediction.of(is_eligible)
        is_covered = (eligible.columns["low"] <= true) & (true <= eligible.columns["high"])
        metrics = {"interval_coverage": is_covered.mean()}
        if true.any():
            metrics["expected_per_bug"] = eligible.scores.sum() / true.sum()
        # The packages that are not eligible had no recent bug, and `smoothing` cannot rank them.
        new_counts, new_scores = counts[~is_eligible], prediction.scores[~is_eligible]
        metrics["new_packages"] = len(new_counts)
        if new_counts.any():
            metrics["new_expected_per_bug"] = new_scores.sum() / new_counts.sum()
            if "rho" in (new := bug_metrics(new_counts, new_scores)):
                metrics["new_rho"] = new["rho"]
        table = calibration_table(COUNT_BANDS, eligible.scores, true, coverage=is_covered * 1.0)
        return metrics, table


def _counts(rows: pd.DataFrame) -> Scores:
    return rows["bug_count"].to_numpy(float)

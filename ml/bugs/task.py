"""Bug ranking as a task."""

import pandas as pd

from ml.bugs.comparisons import compare, compare_default
from ml.bugs.default import fallback, fit
from ml.bugs.metrics import bug_metrics
from ml.bugs.models import MODELS
from ml.calibration import COUNT_BANDS, calibration_table
from ml.examples import Examples, sampled
from ml.feature_families import BUG_FAMILIES
from ml.task import Assessment, Default, Prediction, Task


def _score(rows: pd.DataFrame, prediction: Prediction) -> tuple[pd.DataFrame, dict[str, float]]:
    metrics = bug_metrics(rows["bug_count"].to_numpy(float), prediction.scores)
    return rows[["release", "package"]].assign(score=prediction.scores), metrics


def _assess(rows: pd.DataFrame, prediction: Prediction) -> Assessment:
    counts, is_eligible = rows["bug_count"].to_numpy(float), rows["is_eligible"].to_numpy(bool)
    true, eligible = counts[is_eligible], prediction.of(is_eligible)
    is_covered = (eligible.columns["low"] <= true) & (true <= eligible.columns["high"])
    metrics = {"interval_coverage": is_covered.mean()}
    if true.any():
        metrics["expected_per_bug"] = eligible.scores.sum() / true.sum()
    # Smoothing gives these packages a tie at zero.
    new_counts, new_scores = counts[~is_eligible], prediction.scores[~is_eligible]
    metrics["new_packages"] = len(new_counts)
    if new_counts.any():
        metrics["new_expected_per_bug"] = new_scores.sum() / new_counts.sum()
        if "rho" in (new := bug_metrics(new_counts, new_scores)):
            metrics["new_rho"] = new["rho"]
    table = calibration_table(COUNT_BANDS, eligible.scores, true, coverage=is_covered * 1.0)
    return Assessment(metrics, table)


def _forecast(rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
    forecast = rows[["release", "package"]].assign(
        expected_bugs=prediction.scores,
        previous_bug_count=rows["bug_count_lag_1"].astype("Int64"),
        **prediction.columns,
    )
    forecast = forecast.sort_values(["expected_bugs", "package"], ascending=[False, True])
    return forecast.assign(rank=range(1, len(forecast) + 1))


BUGS = Task(
    name="bugs",
    examples=Examples(
        table="training.bug_examples",
        query="""
            from training.bug_examples
            where release_index <= $release_index and is_eligible
        """,
        outcome_columns=["bug_count", "is_eligible"],
    ),
    models=MODELS,
    default=Default(
        examples=Examples(
            table="training.bug_trend_examples",
            # A past row with no observed window before it would pass for a quiet package.
            query=f"""
                from {sampled("training.bug_trend_examples")}
                where release_index between $release_index - 10 and $release_index
                    and (release_index = $release_index or smoothed_bug_count is not null)
            """,
            outcome_columns=["bug_count", "is_eligible", "is_labelled"],
            learnable="is_labelled",
        ),
        families=BUG_FAMILIES,
        fit=fit,
        fallback=fallback,
        baselines=["smoothing", "forest_depn"],
        assess=_assess,
        by_package=lambda _, scores: scores,
        compare=compare_default,
        shown=["release", "package", "bug_count_lag_1"],
        forecast=_forecast,
    ),
    scores_table="bug_scores",
    forecast_table="bug_forecast",
    score=_score,
    compare=compare,
    what_to_load="a bugs table with `distrocast ingest tables`, or changelogs that name their "
    "fixes with `distrocast ingest system`",
)

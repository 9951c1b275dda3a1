"""Bug ranking as a task."""

import pandas as pd

from ml.bugs.metrics import bug_metrics
from ml.bugs.models import MODELS
from ml.task import Scores, Task


def _score(rows: pd.DataFrame, scores: Scores) -> tuple[pd.DataFrame, dict[str, float]]:
    metrics = bug_metrics(rows["bug_count"].to_numpy(float), scores)
    return rows[["release", "package"]].assign(score=scores), metrics


def _forecast(past: pd.DataFrame, target: pd.DataFrame) -> pd.DataFrame:
    forecast = target[["release", "package"]].assign(
        expected_bugs=MODELS["default"](past, target),
        previous_bug_count=target["bug_count_lag_1"].astype("Int64"),
    )
    forecast = forecast.sort_values(["expected_bugs", "package"], ascending=[False, True])
    return forecast.assign(rank=range(1, len(forecast) + 1))


BUGS = Task(
    name="bugs",
    examples_query="""
        from training.bug_examples where is_eligible or is_forecast order by release_index, package
    """,
    outcome_columns=["bug_count", "is_eligible"],
    models=MODELS,
    scores_table="bug_scores",
    forecast_table="bug_forecast",
    score=_score,
    forecast=_forecast,
    what_to_load="a bugs table with `distrocast ingest tables`, or changelogs that name their "
    "fixes with `distrocast ingest system`",
)

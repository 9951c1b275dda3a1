"""Bug ranking as a task."""

import pandas as pd

from ml.bugs.comparisons import compare
from ml.bugs.metrics import bug_metrics
from ml.bugs.models import MODELS
from ml.task import Prediction, Problem, Task


def _score(rows: pd.DataFrame, prediction: Prediction) -> tuple[pd.DataFrame, dict[str, float]]:
    metrics = bug_metrics(rows["bug_count"].to_numpy(float), prediction.scores)
    return rows[["release", "package"]].assign(score=prediction.scores), metrics


def _forecast(problem: Problem) -> pd.DataFrame:
    forecast = problem.target[["release", "package"]].assign(
        expected_bugs=MODELS["default"](problem).scores,
        previous_bug_count=problem.target["bug_count_lag_1"].astype("Int64"),
    )
    forecast = forecast.sort_values(["expected_bugs", "package"], ascending=[False, True])
    return forecast.assign(rank=range(1, len(forecast) + 1))


BUGS = Task(
    name="bugs",
    examples_table="training.bug_examples",
    examples_query="""
        from training.bug_examples
        where release_index <= $release_index and (is_eligible or is_forecast)
        order by release_index, package
    """,
    outcome_columns=["bug_count", "is_eligible"],
    models=MODELS,
    scores_table="bug_scores",
    forecast_table="bug_forecast",
    score=_score,
    compare=compare,
    forecast=_forecast,
    what_to_load="a bugs table with `distrocast ingest tables`, or changelogs that name their "
    "fixes with `distrocast ingest system`",
)

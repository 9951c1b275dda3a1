"""Developer recommendation as a task."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ml.developers.comparisons import compare
from ml.developers.models import MODELS
from ml.developers.probability import hit_probabilities
from ml.developers.ranking import developer_metrics, rank_candidates, reciprocal_ranks
from ml.task import Prediction, Problem, Task

_COLUMNS = ["release", "package", "developer"]


def _score(rows: pd.DataFrame, prediction: Prediction) -> tuple[pd.DataFrame, dict[str, float]]:
    ranked = rank_candidates(rows[["list_id", *_COLUMNS]], prediction.scores)
    metrics = developer_metrics(rows, prediction.scores)
    for label, scores in prediction.variants.items():
        metrics[f"mrr[{label}]"] = reciprocal_ranks(rows, scores).mean()
    return ranked.drop(columns="list_id"), metrics


def _bounds(rows: pd.DataFrame) -> dict[str, dict[str, float]]:
    """The paper's two: a right answer comes first whenever it is a candidate."""
    hits = rows["is_hit"].to_numpy(float)
    return {
        "upper_bound_auto": developer_metrics(rows, np.where(rows["is_own"], hits, np.nan)),
        "upper_bound_depn": developer_metrics(rows, hits),
    }


def _forecast(problem: Problem) -> pd.DataFrame:
    default = MODELS["default"]
    ranked = rank_candidates(problem.target, default(problem).scores)
    recent = problem.latest(problem.settings.developer_history_releases)
    # The default learns nothing, so its ranks in earlier releases are out of sample.
    recent_scores = default(replace(problem, target=recent)).scores
    probabilities = hit_probabilities(
        rank_candidates(recent, recent_scores, "developer_id"), ranked
    )
    return ranked[[*_COLUMNS, "rank", "releases_since_last"]].assign(probability=probabilities)


DEVELOPERS = Task(
    name="developers",
    examples_table="training.developer_examples",
    # Neighbours' developers are most of the rows, and no model learns from their distant past.
    examples_query="""
        select *, dense_rank() over (order by release_index, package) as list_id
        from training.developer_examples
        where release_index <= $release_index and (
            is_own
            or $release_index - release_index
                <= (select developer_history_releases from training.build)
        )
        order by list_id, developer_id
    """,
    outcome_columns=["is_eligible", "is_developer", "is_hit", "is_handover"],
    models=MODELS,
    scores_table="developer_scores",
    forecast_table="developer_forecast",
    score=_score,
    compare=compare,
    forecast=_forecast,
    bounds=_bounds,
    what_to_load="an uploads or developers table with `distrocast ingest tables`, or changelogs "
    "with `distrocast ingest system`",
)

"""Developer recommendation as a task."""

import pandas as pd

from ml.developers.models import MODELS, TRAINING_RELEASES
from ml.developers.probability import hit_probabilities
from ml.developers.ranking import developer_metrics, rank_candidates
from ml.task import Scores, Task, latest_releases

_COLUMNS = ["release", "package", "developer", "rank"]


def _score(rows: pd.DataFrame, scores: Scores) -> tuple[pd.DataFrame, dict[str, float]]:
    ranked = rank_candidates(rows, scores)
    return ranked[[*_COLUMNS, "score"]], developer_metrics(ranked)


def _forecast(past: pd.DataFrame, target: pd.DataFrame) -> pd.DataFrame:
    default = MODELS["default"]
    ranked = rank_candidates(target, default(past, target))
    recent = past if past.empty else latest_releases(past, TRAINING_RELEASES)
    # The default learns nothing, so its ranks in earlier releases are out of sample.
    past_ranked = rank_candidates(recent, default(past, recent), "developer_id")
    return ranked[[*_COLUMNS, "releases_since_last"]].assign(
        probability=hit_probabilities(past_ranked, ranked)
    )


DEVELOPERS = Task(
    name="developers",
    examples_query="from training.developer_examples order by release_index, package, developer_id",
    outcome_columns=["is_eligible", "is_developer", "is_hit", "is_handover"],
    models=MODELS,
    scores_table="developer_scores",
    forecast_table="developer_forecast",
    score=_score,
    forecast=_forecast,
    what_to_load="an uploads or developers table with `distrocast ingest tables`, or changelogs "
    "with `distrocast ingest system`",
)

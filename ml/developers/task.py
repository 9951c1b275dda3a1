"""Developer recommendation as a task."""

import numpy as np
import pandas as pd

from ml.calibration import CHANCE_BANDS, calibration_table
from ml.developers.comparisons import compare, compare_default
from ml.developers.default import fallback, fit
from ml.developers.models import MODELS
from ml.developers.ranking import (
    any_by_list,
    developer_metrics,
    first_time_metrics,
    rank_candidates,
    reciprocal_ranks,
)
from ml.examples import Examples
from ml.feature_families import DEVELOPER_FAMILIES
from ml.task import Assessment, Default, Prediction, Task

_OUTCOME_COLUMNS = ["is_eligible", "is_developer", "is_hit", "is_handover"]
_COLUMNS = ["release", "package", "developer"]
_SHOWN_COLUMNS = ["list_id", *_COLUMNS, "developer_id", "releases_since_last"]


def _score(rows: pd.DataFrame, prediction: Prediction) -> tuple[pd.DataFrame, dict[str, float]]:
    ranked = rank_candidates(rows[["list_id", *_COLUMNS]], prediction.scores)
    metrics = developer_metrics(rows, prediction.scores) | first_time_metrics(
        rows, prediction.scores
    )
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


def _assess(rows: pd.DataFrame, prediction: Prediction) -> Assessment:
    is_new = ~any_by_list(rows, rows["is_eligible"])
    metrics: dict[str, float] = {"new_packages": int(is_new.sum())}
    if is_new.any():
        metrics["new_mrr"] = reciprocal_ranks(rows, prediction.scores)[is_new].mean()
        busiest = rows["person_package_count"].to_numpy(float)
        metrics["new_mrr_of_busiest"] = reciprocal_ranks(rows, busiest)[is_new].mean()
    chances = prediction.columns["probability"]
    is_ranked = ~np.isnan(chances)
    hits = rows["is_hit"].to_numpy(float)
    return Assessment(metrics, calibration_table(CHANCE_BANDS, chances[is_ranked], hits[is_ranked]))


def _forecast(rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
    ranked = rank_candidates(rows[_SHOWN_COLUMNS].assign(**prediction.columns), prediction.scores)
    return ranked.drop(columns=["list_id", "score"])


DEVELOPERS = Task(
    name="developers",
    examples=Examples(
        table="training.developer_examples",
        # Neighbours' developers are most of the rows, and no model learns from their distant past.
        query="""
            select *, dense_rank() over (order by release_index, package) as list_id
            from training.developer_examples
            where release_index <= $release_index and (
                is_own
                or $release_index - release_index
                    <= (select developer_history_releases from training.build)
            )
        """,
        order="list_id, developer_id",
        outcome_columns=_OUTCOME_COLUMNS,
    ),
    models=MODELS,
    default=Default(
        examples=Examples(
            table="training.match_examples",
            # Fewer packages from each older release, and under 50,000 in all.
            query="""
                from training.match_examples
                where release_index between $release_index - 12 and $release_index and (
                    release_index = $release_index
                    or fit_weight > 0
                    and draw_number <= 20000 * pow(0.7, $release_index - release_index)
                )
            """,
            order="list_id, developer_id",
            outcome_columns=[*_OUTCOME_COLUMNS, "is_labelled", "draw_number", "fit_weight"],
            learnable="is_labelled",
        ),
        families=DEVELOPER_FAMILIES,
        fit=fit,
        fallback=fallback,
        baselines=["recency", "mlp_depn"],
        assess=_assess,
        by_package=reciprocal_ranks,
        compare=compare_default,
        shown=_SHOWN_COLUMNS,
        forecast=_forecast,
    ),
    scores_table="developer_scores",
    forecast_table="developer_forecast",
    score=_score,
    compare=compare,
    bounds=_bounds,
    what_to_load="an uploads or developers table with `distrocast ingest tables`, or changelogs "
    "with `distrocast ingest system`",
)

"""The chance of no upload as a task."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from ml.calibration import CHANCE_BANDS, calibration_table
from ml.examples import Examples, sampled
from ml.feature_families import UPLOAD_FAMILIES
from ml.significance import Comparison, Pair, compare_means
from ml.task import Assessment, Default, Prediction, Scores, Task
from ml.uploads.models import fit, idle_rate


def _squared_errors(rows: pd.DataFrame, scores: Scores) -> Scores:
    errors: Scores = (scores - rows["is_idle"].to_numpy(float)) ** 2
    return errors


def _score(rows: pd.DataFrame, prediction: Prediction) -> tuple[pd.DataFrame, dict[str, float]]:
    is_idle = rows["is_idle"].to_numpy(bool)
    metrics = {"brier": _squared_errors(rows, prediction.scores).mean(), "packages": len(rows)}
    if 0 < is_idle.sum() < len(rows):
        mean_rank = rankdata(prediction.scores)[is_idle].mean()
        metrics["auc"] = (mean_rank - (is_idle.sum() + 1) / 2) / np.count_nonzero(~is_idle)
    return _forecast(rows, prediction), metrics


def _assess(rows: pd.DataFrame, prediction: Prediction) -> Assessment:
    observed = rows["is_idle"].to_numpy(float)
    return Assessment({}, calibration_table(CHANCE_BANDS, prediction.scores, observed))


def _compare(
    _: pd.DataFrame, errors: Mapping[str, Scores], seed: int, pairs: Sequence[Pair]
) -> list[Comparison]:
    return compare_means("brier", errors, seed, pairs)


def _forecast(rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
    return rows[["release", "package"]].assign(no_upload_probability=prediction.scores)


_EXAMPLES = Examples(
    table="training.upload_examples",
    query=f"""
        from {sampled("training.upload_examples")}
        where release_index between $release_index - 8 and $release_index
    """,
    outcome_columns=["is_idle", "is_eligible", "is_labelled"],
)

UPLOADS = Task(
    name="uploads",
    examples=_EXAMPLES,
    models={"idle_rate": idle_rate},
    default=Default(
        examples=_EXAMPLES,
        families=UPLOAD_FAMILIES,
        fit=fit,
        fallback=idle_rate,
        baselines=["idle_rate"],
        assess=_assess,
        by_package=_squared_errors,
        compare=_compare,
        shown=["release", "package"],
        forecast=_forecast,
    ),
    scores_table="upload_scores",
    forecast_table="upload_forecast",
    score=_score,
    what_to_load="an uploads table with `distrocast ingest tables`, or changelogs with "
    "`distrocast ingest system`",
)

"""Developer recommendation as a task. A list is the candidates of one package in one release."""

import numpy as np
import pandas as pd

from ml.calibration import CHANCE_BANDS, calibration_table
from ml.developers import default
from ml.developers.models import DAY_MODELS, MODELS, TORCH_MODELS, recency
from ml.developers.probability import hit_probabilities
from ml.developers.ranking import (
    any_by_list,
    developer_metrics,
    first_time_metrics,
    first_time_values,
    list_values,
    rank_candidates,
    reciprocal_ranks,
)
from ml.features import Families
from ml.significance import Flags, Measure, means
from ml.task import Metrics, Prediction, Predictor, Problem, Scores, Task

# The pairs of the paper's Table 2, then each learned model with and without the graph.
_PAPER_PAIRS = [
    ("majority_auto", "sequence_of_sets"),
    ("lr_auto", "sequence_of_sets"),
    ("lr_auto", "majority_auto"),
    ("mlp_auto", "majority_auto"),
    ("lr_depn", "majority_depn"),
    ("mlp_depn", "majority_depn"),
    ("lr_depn", "lr_auto"),
    ("mlp_depn", "mlp_auto"),
]
_SCORE_COLUMNS = ["list_id", "release", "package", "developer"]
_FORECAST_COLUMNS = [*_SCORE_COLUMNS, "developer_id", "releases_since_last"]


class Developers(Task):
    name = "developers"
    title = "Recommending developers"
    what_to_load = (
        "an uploads or developers table with `distrocast ingest tables`, or changelogs with "
        "`distrocast ingest system`"
    )
    examples, paper_examples = "match_examples", "developer_examples"
    order = "list_id, developer_id"
    label, other_outcomes = "is_developer", ("is_hit", "is_handover", "fit_weight")
    kept_columns = (*_FORECAST_COLUMNS, "is_own", "person_package_count")
    weight = "fit_weight"
    models, baseline, main_metrics = MODELS, "recency", ("mrr", "mrr_handovers")
    torch_models, paper_pairs = TORCH_MODELS, _PAPER_PAIRS
    day_models = DAY_MODELS
    scores_table, forecast_table = "developer_scores", "developer_forecast"

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        return default.fit(past, families, seed)

    def fallback(self, problem: Problem) -> Prediction:
        # `recency` learns nothing, so its hits in earlier releases are a fair guide to its chances.
        past_scores = recency(Problem(problem.past, problem.past)).scores
        scores = recency(problem).scores
        chances = hit_probabilities(
            rank_candidates(problem.past, past_scores, "developer_id"),
            rank_candidates(problem.target, scores),
        )
        aligned = chances.reindex(problem.target.index).to_numpy().astype(np.float64)
        return Prediction(scores, columns={"probability": aligned})

    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        scores = prediction.scores
        metrics = developer_metrics(rows, scores) | first_time_metrics(rows, scores)
        for setting, others in prediction.variants.items():
            metrics[f"mrr[{setting}]"] = developer_metrics(rows, others)["mrr"]
        return metrics

    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        return rank_candidates(rows[_SCORE_COLUMNS], prediction.scores).drop(columns="list_id")

    def forecast_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        candidates = rows[_FORECAST_COLUMNS].assign(**prediction.columns)
        return rank_candidates(candidates, prediction.scores).drop(columns=["list_id", "score"])

    def measure(self, rows: pd.DataFrame, scores: Scores) -> Measure:
        ranks = reciprocal_ranks(rows, scores)
        return means(list_values(rows, ranks) | first_time_values(rows, ranks))

    def cases(self, rows: pd.DataFrame) -> dict[str, Flags]:
        ranks = np.zeros(rows["list_id"].nunique())
        values = list_values(rows, ranks) | first_time_values(rows, ranks)
        return {metric: ~np.isnan(each) for metric, each in values.items()}

    def u_test_samples(self, rows: pd.DataFrame, scores: Scores) -> dict[str, Scores]:
        return {"reciprocal_rank": reciprocal_ranks(rows, scores)}

    def upper_bounds(self, rows: pd.DataFrame) -> dict[str, Metrics]:
        """The paper's two: a right answer comes first whenever it is a candidate."""
        hits = rows["is_hit"].to_numpy(float)
        return {
            "upper_bound_auto": developer_metrics(rows, np.where(rows["is_own"], hits, np.nan)),
            "upper_bound_depn": developer_metrics(rows, hits),
        }

    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        is_new = ~any_by_list(rows, rows["is_eligible"])
        metrics: Metrics = {"new_packages": int(is_new.sum())}
        if is_new.any():
            metrics["new_mrr"] = reciprocal_ranks(rows, prediction.scores)[is_new].mean()
            busiest = rows["person_package_count"].to_numpy(float)
            metrics["new_mrr_of_busiest"] = reciprocal_ranks(rows, busiest)[is_new].mean()
        chances, hits = prediction.columns["probability"], rows["is_hit"].to_numpy(float)
        is_ranked = ~np.isnan(chances)
        return metrics, calibration_table(CHANCE_BANDS, chances[is_ranked], hits[is_ranked])

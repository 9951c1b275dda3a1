"""The chance that a bug is reported and no upload follows in time.

Cases are few, so two estimates are averaged. One learns the label directly. The other multiplies
the chance of any bug by the chance that it waits, and so also learns from bugs that were answered
and from the gaps between every package's uploads.
"""

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from ml.features import Families, columns_of
from ml.learners import SMALL_TREES, fit_chances, fit_shares, matrix, recency_weights
from ml.risks.task import Risk
from ml.task import Prediction, Predictor, Problem, Scores, TooLittleHistoryError

# With fewer past packages whose bugs waited, or whose bugs were answered, nothing is fitted.
_FEWEST_CASES = 20
# The gaps between uploads matter most for packages that have had a bug in about four years.
_BUGGY_DAYS, _BUGGY_WEIGHT = 1500, 5
# What predicts the gaps between uploads.
_WORK_FAMILIES = ("uploads", "people", "graph")
_WORK_BUG_RATES = ("bug_day_rate_12m", "bug_month_rate_36m")
# What else predicts that a bug waits, with what is added to each before its logarithm is taken.
_WAIT_RATES = {"bug_day_rate_12m": 0.1, "neglect_rate_1095d": 0.3, "answer_rate": 0.3}
_LEAST_CHANCE = 1e-6
# For the fallback: the days with a bug that a package with no history has in six months.
_QUIET_BUG_DAYS = 0.01


def recent_bugs(problem: Problem) -> Prediction:
    return Prediction(_known(problem.target, "day_smoothed_count"))


def _known(rows: pd.DataFrame, column: str) -> Scores:
    return rows[column].to_numpy(float, na_value=0)


class Neglect(Risk):
    name = "neglect"
    title = "Finding the packages in which a bug is neglected"
    what_to_load = (
        "uploads and a tracker's reports, as with `distrocast ingest osv` beside another source: "
        "a fix needs an upload, so fixes cannot show neglect"
    )
    needs_tracker = True
    examples, label = "neglect_examples", "is_neglected"
    other_outcomes = (*Risk.other_outcomes, "has_bug", "exposed_share")
    models, baseline = {"recent_bugs": recent_bugs}, "recent_bugs"
    derived_models = ("attention",)
    day_models = models
    fallback_name = "steady_rates"
    scores_table, forecast_table = "neglect_scores", "neglect_forecast"

    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        columns = columns_of(families)
        labels, has_bug = past[self.label].to_numpy(bool), past["has_bug"].to_numpy(bool)
        if min(labels.sum(), (has_bug & ~labels).sum(), (~has_bug).sum()) < _FEWEST_CASES:
            raise TooLittleHistoryError
        weights, features = recency_weights(past), matrix(past, columns)
        direct = fit_chances(features, labels, weights, seed, SMALL_TREES)
        any_bug = fit_chances(features, has_bug, weights, seed, SMALL_TREES)
        work = [name for family in _WORK_FAMILIES for name in families.get(family, [])]
        work += [name for name in _WORK_BUG_RATES if name in columns]
        is_buggy = past["days_since_bug"].to_numpy(float, na_value=np.inf) < _BUGGY_DAYS
        exposure = fit_shares(
            matrix(past, work),
            past["exposed_share"].to_numpy(float),
            weights * np.where(is_buggy, _BUGGY_WEIGHT, 1),
            seed,
        )

        def wait_terms(rows: pd.DataFrame, bug_chances: Scores) -> Scores:
            rates = [
                np.log(floor + _known(rows, name))
                for name, floor in _WAIT_RATES.items()
                if name in columns
            ]
            exposed = exposure(matrix(rows, work)).clip(0.02, 0.98)
            chances = bug_chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
            return np.column_stack([logit(exposed), logit(chances), *rates])

        terms = wait_terms(past[has_bug], any_bug(features[has_bug]))
        waits = LogisticRegression(C=0.3, solver="newton-cholesky")
        waits.fit(terms, labels[has_bug], sample_weight=weights[has_bug])

        def predict(rows: pd.DataFrame) -> Prediction:
            values = matrix(rows, columns)
            bug_chances = any_bug(values)
            in_two_steps = bug_chances * waits.predict_proba(wait_terms(rows, bug_chances))[:, 1]
            return Prediction(np.sqrt(in_two_steps * direct(values)).round(9))

        return predict

    def fallback(self, problem: Problem) -> Prediction:
        """As if bugs and uploads came at random, at the rates of the last year or so."""
        # A count with a half-life of h, times ln(2) / h, is a rate.
        bug_days = _known(problem.target, "bug_day_rate_12m") * np.log(2) * 6 / 12
        uploads_in_time = _known(problem.target, "upload_rate_180d") * np.log(2) * 90 / 180
        return Prediction(-np.expm1(-(_QUIET_BUG_DAYS + bug_days) * np.exp(-uploads_in_time)))

    def derived(self, rows: pd.DataFrame, prediction: Prediction) -> dict[str, Prediction]:
        """The attention list, as reports.rpt_attention ranks packages that have a tracker."""
        return {"attention": Prediction(prediction.scores * np.sqrt(_known(rows, "importance")))}

"""Turns scores into ranked lists, and lists into metrics. A list is one package in one release."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ml.significance import means, observed
from ml.task import Scores


def rank_candidates(rows: pd.DataFrame, scores: Scores, person: str = "developer") -> pd.DataFrame:
    """Each list's candidates, best first. Ties keep the order of the rows: the first seen wins."""
    order = np.lexsort((-scores, rows["list_id"].to_numpy()))
    order = order[~np.isnan(scores[order])]
    # Two candidates can turn out, from later uploads, to be one person.
    ranked = rows.iloc[order].assign(score=scores[order]).drop_duplicates(["list_id", person])
    return ranked.assign(rank=ranked.groupby("list_id").cumcount() + 1)


def reciprocal_ranks(rows: pd.DataFrame, scores: Scores, *, as_known_then: bool = False) -> Scores:
    """For each list, one over the rank of its best right answer, or zero if it ranks none.

    A choice of parameters must be `as_known_then`, so that later uploads cannot sway it.
    """
    person, answer = ("developer_id", "is_developer") if as_known_then else ("developer", "is_hit")
    ranked = rank_candidates(rows[["list_id", person, answer]], scores, person)
    best = (ranked[answer].astype(float) / ranked["rank"]).groupby(ranked["list_id"]).max()
    return best.reindex(rows["list_id"].unique(), fill_value=0).to_numpy(dtype="float64")


def best_choice(rows: pd.DataFrame, scores_by_choice: Mapping[str, Scores]) -> str:
    """The choice with the best MRR on labelled rows; the first, in a tie."""
    return max(
        scores_by_choice,
        key=lambda choice: reciprocal_ranks(
            rows, scores_by_choice[choice], as_known_then=True
        ).mean(),
    )


def any_by_list(rows: pd.DataFrame, flags: "pd.Series[bool]") -> NDArray[np.bool_]:
    return flags.astype(bool).groupby(rows["list_id"]).any().to_numpy(bool)


def list_values(rows: pd.DataFrame, ranks: Scores) -> dict[str, Scores]:
    """Each metric's value for each list, from its reciprocal rank. NaN where it does not count."""
    return {
        "mrr": ranks,
        "mrr_handovers": np.where(any_by_list(rows, rows["is_handover"]), ranks, np.nan),
        "hit@1": 1.0 * (ranks == 1),
        "hit@5": 1.0 * (ranks >= 1 / 5),
        "candidate_recall": 1.0 * (ranks > 0),
    }


def first_time_values(rows: pd.DataFrame, ranks: Scores) -> dict[str, Scores]:
    """For the packages whose developers had all never worked on them before."""
    has_old_hand = any_by_list(rows, rows["is_hit"].astype(bool) & rows["is_own"])
    return {"mrr_first_time": np.where(has_old_hand, np.nan, ranks)}


def developer_metrics(rows: pd.DataFrame, scores: Scores) -> dict[str, float]:
    values = list_values(rows, reciprocal_ranks(rows, scores))
    return _summary(values, packages="mrr", handovers="mrr_handovers")


def first_time_metrics(rows: pd.DataFrame, scores: Scores) -> dict[str, float]:
    values = first_time_values(rows, reciprocal_ranks(rows, scores))
    return _summary(values, first_time="mrr_first_time")


def _summary(values: Mapping[str, Scores], **counted: str) -> dict[str, float]:
    """The means, and under each given name the number of lists that a metric counts."""
    counts = {name: int(np.isfinite(values[metric]).sum()) for name, metric in counted.items()}
    return observed(means(values), len(next(iter(values.values())))) | counts

"""Turns scores into each package's ranked developers, and ranks into metrics."""

import pandas as pd

from ml.task import Scores


def rank_candidates(rows: pd.DataFrame, scores: Scores, person: str = "developer") -> pd.DataFrame:
    """Each package's people, best first. A tie goes to whoever was first seen in the data."""
    ranked = rows.assign(score=scores).sort_values(
        ["release_index", "package", "score", "developer_id"], ascending=[True, True, False, True]
    )
    # Two candidates can turn out, from later uploads, to be one person.
    ranked = ranked.drop_duplicates(["release_index", "package", person])
    return ranked.assign(rank=ranked.groupby(["release_index", "package"]).cumcount() + 1)


def reciprocal_ranks(ranked: pd.DataFrame, answer: str) -> "pd.Series[float]":
    """By package: one over the rank of the best right answer, and zero if there is none."""
    return (ranked[answer].astype(float) / ranked["rank"]).groupby(ranked["package"]).max()


def developer_metrics(ranked: pd.DataFrame) -> dict[str, float]:
    by_package = reciprocal_ranks(ranked, "is_hit")
    handovers = by_package[ranked.groupby("package")["is_handover"].any()]
    return {
        "mrr": by_package.mean(),
        "upper_bound": (by_package > 0).mean(),
        "packages": len(by_package),
        **({"mrr_handovers": handovers.mean()} if len(handovers) else {}),
        "handovers": len(handovers),
    }

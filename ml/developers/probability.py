"""The chance that a ranked candidate works on the package, if anybody does."""

import pandas as pd

# Further down a list, or longer ago, there are too few cases to tell apart.
_DEEPEST_RANK = 5
_LONGEST_ABSENCE = 3
# Each rate starts as this many imagined cases, which decide it only where history is thin.
_PRIOR_CASES = 2


def hit_probabilities(past_ranked: pd.DataFrame, ranked: pd.DataFrame) -> "pd.Series[float]":
    """How often earlier candidates were right at the same rank and after the same absence."""
    cases = past_ranked["is_developer"].astype(float).groupby(_situations(past_ranked))
    situations = _situations(ranked)
    hits, counts = (situations.map(total).fillna(0) for total in (cases.sum(), cases.size()))
    prior = 0.5 ** ranked["rank"].clip(upper=_DEEPEST_RANK)
    rates = (hits + _PRIOR_CASES * prior) / (counts + _PRIOR_CASES)
    # A list whose probabilities rose further down would contradict itself.
    probabilities: pd.Series[float] = rates.groupby(ranked["package"]).cummin()
    return probabilities


def _situations(ranked: pd.DataFrame) -> "pd.Series[int]":
    rank = ranked["rank"].clip(upper=_DEEPEST_RANK)
    return rank * _LONGEST_ABSENCE + ranked["releases_since_last"].clip(upper=_LONGEST_ABSENCE)

"""Models of a package's bug count."""

import pandas as pd
from sklearn.ensemble import RandomForestRegressor

from ml.task import Model, Scores, latest_releases

# Paper, sections 5 and 7.1.
AUTOREGRESSIVE_FEATURES = ["bug_count_lag_1", "bug_count_lag_2", "size_bytes_lag_1", "size_bytes"]
TRAINING_RELEASES = 5


def last(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """As many bugs as in the previous release."""
    return target["bug_count_lag_1"].fillna(0).to_numpy(float)


def smoothing(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """An exponentially weighted mean of earlier counts."""
    # A package with no observed window is unknown, not quiet: it gets the others' mean.
    rates = target["smoothed_bug_count"].astype(float)
    return rates.fillna(rates.mean()).fillna(0).to_numpy(float)


def forest_auto(past: pd.DataFrame, target: pd.DataFrame) -> Scores:
    """The paper's random forest on a package's own history."""
    training = latest_releases(past, TRAINING_RELEASES)
    forest = RandomForestRegressor(300, max_depth=6, min_samples_leaf=20, random_state=0, n_jobs=-1)
    forest.fit(training[AUTOREGRESSIVE_FEATURES].to_numpy(float), training["bug_count"])
    # Threads would add up the trees in a different order each time.
    forest.set_params(n_jobs=1)
    scores: Scores = forest.predict(target[AUTOREGRESSIVE_FEATURES].to_numpy(float))
    return scores


MODELS: dict[str, Model] = {
    "last": last,
    "smoothing": smoothing,
    "forest_auto": forest_auto,
    "default": smoothing,
}

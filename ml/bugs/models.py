"""Models of a package's bug count."""

from functools import partial

import pandas as pd

from ml.bugs import forest
from ml.task import Model, Prediction, Problem, Scores, TooLittleHistoryError

# Paper, sections 5 and 7.1.
AUTOREGRESSIVE_FEATURES = ["bug_count_lag_1", "bug_count_lag_2", "size_bytes_lag_1", "size_bytes"]
NEIGHBOUR_FEATURES = [
    "dependent_bug_count_max",
    "dependent_bug_count_median",
    "dependency_bug_count_max",
    "dependency_bug_count_median",
]


def last(problem: Problem) -> Prediction:
    """As many bugs as in the previous release."""
    return Prediction(problem.target["bug_count_lag_1"].fillna(0).to_numpy(float))


def smoothing(problem: Problem) -> Prediction:
    """An exponentially weighted mean of earlier counts."""
    # A package with no observed window is unknown, not quiet: it gets the others' mean.
    rates = problem.target["smoothed_bug_count"].astype(float)
    return Prediction(rates.fillna(rates.mean()).fillna(0).to_numpy().astype("float64"))


def day_smoothing(problem: Problem) -> Prediction:
    """The rate of earlier bugs, each counting half for every eight months of age."""
    return Prediction(problem.target["day_smoothed_count"].fillna(0).to_numpy(float))


def random_forest(columns: list[str], problem: Problem) -> Prediction:
    """The paper's forest, with parameters chosen on the latest of its training releases."""

    def arrays(rows: pd.DataFrame) -> tuple[Scores, Scores]:
        return rows[columns].to_numpy(float), rows["bug_count"].to_numpy(float)

    if problem.past.empty:
        raise TooLittleHistoryError
    validation = problem.validation()
    searched = not validation.past.empty
    if searched:
        is_paper = problem.settings.is_paper
        grid = forest.PAPER_GRID if is_paper else forest.affordable_grid(len(validation.past))
        parameters = forest.search(*arrays(validation.past), *arrays(validation.target), grid)
    else:
        parameters = {name: values[0] for name, values in forest.PAPER_GRID.items()}
    target = problem.target[columns].to_numpy(float)
    scores = forest.fit_and_predict(parameters, *arrays(problem.past), target)
    chosen_on = validation.target["release"].iloc[0] if searched else None
    return Prediction(scores, parameters | {"chosen_on": chosen_on})


MODELS: dict[str, Model] = {
    "last": last,
    "smoothing": smoothing,
    "forest_auto": partial(random_forest, AUTOREGRESSIVE_FEATURES),
    "forest_depn": partial(random_forest, AUTOREGRESSIVE_FEATURES + NEIGHBOUR_FEATURES),
}

DAY_MODELS: dict[str, Model] = {
    "last": last,
    "smoothing": smoothing,
    "day_smoothing": day_smoothing,
}

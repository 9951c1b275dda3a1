"""The paper's random forest and its grid search (section 7.1)."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from joblib import Parallel, delayed
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import ParameterGrid

from ml.bugs.metrics import spearman
from ml.task import Scores

Grid = Mapping[str, Sequence[int]]
# The paper gives each range's ends, and no steps.
PAPER_GRID: Grid = {
    "n_estimators": (100, 300, 500, 700, 900),
    "max_depth": (4, 5, 6, 7),
    "min_samples_split": (4, 16, 28),
    "min_samples_leaf": (20, 50, 80),
    "random_state": (0, 8),
}
# Rows times trees. The whole grid fits within it up to 13,000 rows.
_LARGEST_FOREST = 12_000_000


def affordable_grid(row_count: int) -> Grid:
    """The paper's grid, less the forests that would take minutes."""
    fewest, *more = PAPER_GRID["n_estimators"]
    tree_counts = [fewest, *(count for count in more if count * row_count <= _LARGEST_FOREST)]
    return {**PAPER_GRID, "n_estimators": tree_counts}


def fit_and_predict(
    parameters: Mapping[str, int], features: Scores, counts: Scores, target: Scores
) -> Scores:
    forest = RandomForestRegressor(**parameters, n_jobs=-1).fit(features, counts)
    # Threads would add up the trees in a different order each time.
    predicted: Scores = forest.set_params(n_jobs=1).predict(target)
    return predicted


def search(
    features: Scores,
    counts: Scores,
    validation_features: Scores,
    validation_counts: Scores,
    grid: Grid = PAPER_GRID,
) -> dict[str, int]:
    """The point of the grid with the best rho on the validation rows; the first, in a tie.

    One forest serves many points. A smaller forest is its first trees, a shallower one is its trees
    cut short, and min_samples_split changes nothing up to twice min_samples_leaf.
    """
    points = list(ParameterGrid(grid))
    growths = list(dict.fromkeys(map(_growth, points)))
    predictions = Parallel(n_jobs=-1)(
        delayed(_predict_each_size)(growth, grid, features, counts, validation_features)
        for growth in growths
    )
    rhos = {
        (growth, size): np.nan_to_num(spearman(validation_counts, predicted), nan=-1)
        for growth, by_size in zip(growths, predictions, strict=True)
        for size, predicted in by_size.items()
    }
    best: dict[str, int] = max(
        points, key=lambda point: rhos[_growth(point), (point["n_estimators"], point["max_depth"])]
    )
    return best


def _growth(point: Mapping[str, int]) -> tuple[int, int, int]:
    """The parameters that decide how each tree grows."""
    leaf = point["min_samples_leaf"]
    return leaf, max(point["min_samples_split"], 2 * leaf), point["random_state"]


def _predict_each_size(
    growth: tuple[int, int, int], grid: Grid, features: Scores, counts: Scores, target: Scores
) -> dict[tuple[int, int], Scores]:
    """Predictions by tree count and depth."""
    leaf, split, seed = growth
    tree_counts, depths = grid["n_estimators"], np.array(grid["max_depth"])
    forest = RandomForestRegressor(
        max(tree_counts),
        max_depth=depths.max(),
        min_samples_leaf=leaf,
        min_samples_split=split,
        random_state=seed,
    ).fit(features, counts)
    rows = np.ascontiguousarray(target, np.float32)
    totals = np.zeros((len(rows), len(depths)))
    predictions: dict[tuple[int, int], Scores] = {}
    for tree_count, estimator in enumerate(forest.estimators_, start=1):
        paths = estimator.tree_.decision_path(rows)
        # Where each row is at each depth, or its leaf if that comes sooner.
        steps = np.minimum(paths.indptr[:-1, None] + depths, paths.indptr[1:, None] - 1)
        totals += estimator.tree_.value.ravel()[paths.indices[steps]]
        if tree_count in tree_counts:
            sizes = product([tree_count], grid["max_depth"])
            predictions.update(zip(sizes, totals.T / tree_count, strict=True))
    return predictions

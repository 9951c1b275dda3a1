"""The paper's random forest and its grid search (section 7.1)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import ParameterGrid
from sklearn.tree import DecisionTreeRegressor

from ml.bugs.metrics import spearman
from ml.bugs.tallied_trees import TalliedTrees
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
    distinct, alike = _distinct(target)
    if (tallied := TalliedTrees(features, counts, distinct)).is_worthwhile:
        growth, grid = _growth(parameters), {name: [value] for name, value in parameters.items()}
        sums = _tally(tallied, [growth], grid, features, counts, distinct)[growth]
        predicted: Scores = sums.means[parameters["n_estimators"]][0, alike]
    else:
        forest = RandomForestRegressor(**parameters, n_jobs=-1).fit(features, counts)
        # Threads would add up the trees in a different order each time.
        predicted = forest.set_params(n_jobs=1).predict(target)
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
    distinct, alike = _distinct(validation_features)
    data = features, counts, distinct
    tallied = TalliedTrees(*data)
    if tallied.is_worthwhile:
        jobs = [
            delayed(_tally)(tallied, [each for each in growths if each.seed == seed], grid, *data)
            for seed in grid["random_state"]
        ]
    else:
        jobs = [delayed(_grow)(growth, grid, *data) for growth in growths]
    # Tallying lets go of Python's lock, and is over before processes would have started.
    parts = Parallel(n_jobs=-1, prefer="threads" if tallied.is_worthwhile else "processes")(jobs)
    rhos = {
        (growth, tree_count, depth): np.nan_to_num(rho, nan=-1)
        for part in parts
        for growth, sums in part.items()
        for tree_count, by_depth in sums.means.items()
        for depth, rho in zip(
            grid["max_depth"], spearman(validation_counts, by_depth[:, alike]), strict=True
        )
    }
    best: dict[str, int] = max(
        points, key=lambda point: rhos[_growth(point), point["n_estimators"], point["max_depth"]]
    )
    return best


def _distinct(rows: Scores) -> tuple[Scores, NDArray[np.intp]]:
    """The distinct rows, and which of them each row is."""
    # NaN would not equal itself.
    known = np.nan_to_num(rows, nan=-np.inf)
    _, firsts, alike = np.unique(known, return_index=True, return_inverse=True, axis=0)
    return rows[firsts], alike


class _Growth(NamedTuple):
    """The parameters that decide how each tree grows."""

    leaf: int
    split: int
    seed: int

    def tree_parameters(self, grid: Grid) -> dict[str, int]:
        sizes = {"min_samples_leaf": self.leaf, "min_samples_split": self.split}
        return sizes | {"max_depth": max(grid["max_depth"])}


def _growth(point: Mapping[str, int]) -> _Growth:
    leaf = point["min_samples_leaf"]
    return _Growth(leaf, max(point["min_samples_split"], 2 * leaf), point["random_state"])


class _Sums:
    """Adds up a forest's predictions by depth and row, and keeps the means at the grid's sizes."""

    def __init__(self, grid: Grid) -> None:
        self.means: dict[int, Scores] = {}
        self._sizes, self._count, self._totals = grid["n_estimators"], 0, np.zeros(1)

    def add(self, tree: Scores) -> None:
        self._count, self._totals = self._count + 1, self._totals + tree
        if self._count in self._sizes:
            self.means[self._count] = self._totals / self._count


def _grow(
    growth: _Growth, grid: Grid, features: Scores, counts: Scores, target: Scores
) -> dict[_Growth, _Sums]:
    forest = RandomForestRegressor(
        max(grid["n_estimators"]), random_state=growth.seed, **growth.tree_parameters(grid)
    )
    sums = _Sums(grid)
    for tree in forest.fit(features, counts).estimators_:
        sums.add(_at_each_depth(tree, grid, target))
    return {growth: sums}


def _tally(
    tallied: TalliedTrees,
    growths: Sequence[_Growth],
    grid: Grid,
    features: Scores,
    counts: Scores,
    target: Scores,
) -> dict[_Growth, _Sums]:
    """As `_grow`, for the forests of one seed. They draw the same rows, as scikit-learn would."""
    generator, depths = np.random.RandomState(growths[0].seed), np.array(grid["max_depth"])
    seeds = [generator.randint(np.iinfo(np.int32).max) for _ in range(max(grid["n_estimators"]))]

    def draw(seed: int) -> NDArray[np.intp]:
        generator.seed(seed)
        return np.bincount(generator.randint(0, len(counts), len(counts)), minlength=len(counts))

    sums = {growth: _Sums(grid) for growth in growths}
    for batch in np.array_split(seeds, 1 + len(seeds) // tallied.trees_at_once):
        draws = [draw(seed) for seed in batch]
        tallies = tallied.tally(draws)
        for growth in growths:
            trees, is_unsure = tallied.grow(tallies, depths, growth.leaf, growth.split)
            for n in np.flatnonzero(is_unsure):
                tree = DecisionTreeRegressor(random_state=batch[n], **growth.tree_parameters(grid))
                trees[n] = _at_each_depth(tree.fit(features, counts, draws[n]), grid, target)
            for predictions in trees:
                sums[growth].add(predictions)
    return sums


def _at_each_depth(tree: DecisionTreeRegressor, grid: Grid, target: Scores) -> Scores:
    paths = tree.tree_.decision_path(np.ascontiguousarray(target, np.float32))
    # Where each row is at each depth, or its leaf if that comes sooner.
    steps = np.minimum(np.add.outer(grid["max_depth"], paths.indptr[:-1]), paths.indptr[1:] - 1)
    predictions: Scores = tree.tree_.value.ravel()[paths.indices[steps]]
    return predictions

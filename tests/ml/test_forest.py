import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

from ml.bugs import forest
from ml.bugs.tallied_trees import TalliedTrees

GRID = {
    "n_estimators": (3, 8),
    "max_depth": (2, 3, 5),
    "min_samples_split": (4, 90),
    "min_samples_leaf": (20, 40),
    "random_state": (0, 8),
}


@pytest.mark.parametrize("seed", range(3))
def test_the_search_chooses_what_grid_search_cv_chooses(seed):
    generator = np.random.default_rng(seed)
    features = generator.gamma(1, 2, (900, 3))
    counts = features[:, 0] + features[:, 1] ** 0.5 + generator.normal(0, 2, 900)
    features[::7, 2] = np.nan
    reference = GridSearchCV(
        RandomForestRegressor(),
        GRID,
        scoring=make_scorer(lambda true, predicted: spearmanr(true, predicted).statistic),
        cv=[(range(600), range(600, 900))],
        refit=False,
    ).fit(features, counts)
    found = forest.search(features[:600], counts[:600], features[600:], counts[600:], GRID)
    assert found == reference.best_params_


def small_counts(seed):
    """As in a real collection: mostly zeros, unknown values, and columns that often agree."""
    generator = np.random.default_rng(seed)
    features = generator.negative_binomial(1, 0.5, (1500, 5)).astype(float)
    counts = generator.poisson(0.1 + features[:, 0] * features[:, 2] / 3).astype(float)
    features[:, 3] = np.where(generator.random(1500) < 0.02, 0.5, features[:, 2])
    features[::3, 2:4] = features[:, 4] = features[1400:, 1] = np.nan
    return features[:1000], counts[:1000], features[1000:], counts[1000:]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("leaf", "split"), [(3, 4), (20, 4), (20, 90), (600, 4)])
def test_a_tallied_forest_is_scikit_learns_to_the_last_digit(seed, leaf, split):
    features, counts, target, _ = small_counts(seed)
    assert TalliedTrees(features, counts, target).is_worthwhile
    parameters = {"min_samples_leaf": leaf, "min_samples_split": split, "random_state": seed}
    parameters |= {"n_estimators": 30, "max_depth": 7}
    expected = RandomForestRegressor(**parameters).fit(features, counts).predict(target)
    assert (forest.fit_and_predict(parameters, features, counts, target) == expected).all()


@pytest.mark.parametrize("seed", range(3))
def test_a_tallied_search_chooses_as_one_with_scikit_learns_trees(seed, monkeypatch):
    tallied = forest.search(*small_counts(seed), GRID)
    monkeypatch.setattr("ml.bugs.tallied_trees._ROWS_PER_VALUE", 10**6)
    assert forest.search(*small_counts(seed), GRID) == tallied


def test_tallies_settle_most_trees_by_themselves():
    features, counts, target, _ = small_counts(0)
    trees = TalliedTrees(features[:, :3], counts, target[:, :3])
    draws = np.random.default_rng(0).poisson(1, (40, len(counts)))
    _, is_unsure = trees.grow(trees.tally(draws), np.array([7]), leaf=20, split=40)
    assert is_unsure.mean() < 0.2


def test_the_grid_spans_the_papers_ranges():
    assert {name: (min(values), max(values)) for name, values in forest.PAPER_GRID.items()} == {
        "n_estimators": (100, 900),
        "max_depth": (4, 7),
        "min_samples_split": (4, 28),
        "min_samples_leaf": (20, 80),
        "random_state": (0, 8),
    }

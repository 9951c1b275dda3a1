import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

from ml.bugs import forest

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


def test_the_grid_spans_the_papers_ranges():
    assert {name: (min(values), max(values)) for name, values in forest.PAPER_GRID.items()} == {
        "n_estimators": (100, 900),
        "max_depth": (4, 7),
        "min_samples_split": (4, 28),
        "min_samples_leaf": (20, 80),
        "random_state": (0, 8),
    }

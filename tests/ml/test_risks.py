"""The metrics, models and solver behind the attention list, on arrays with a known truth."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from ml.examples import read_past
from ml.risks.metrics import ranking_measure
from ml.risks.neglect import Neglect
from ml.risks.orphans import Orphans
from ml.significance import observed
from warehouse.connection import reading


def ranking_metrics(is_hit, importance, scores):
    return observed(ranking_measure(is_hit, importance, scores), len(scores))


def test_average_precision_equals_scikit_learns_with_ties():
    rng = np.random.default_rng(0)
    scores = rng.integers(0, 12, 500).astype(float)
    is_hit = rng.random(500) < scores / 40
    metrics = ranking_metrics(is_hit, np.ones(500), scores)
    assert metrics["ap"] == pytest.approx(average_precision_score(is_hit, scores))
    assert metrics["weighted_ap"] == pytest.approx(metrics["ap"])


def test_precision_counts_packages_and_its_weighted_form_counts_importance():
    is_hit, importance = np.isin(np.arange(200), [0, 50]), np.ones(200)
    importance[0] = 3
    metrics = ranking_metrics(is_hit, importance, -np.arange(200.0))
    assert (metrics["p@25"], metrics["p@100"]) == (1 / 25, 2 / 100)
    assert metrics["weighted_p@25"] == 1.5 / 25
    assert metrics["weighted_ap"] == pytest.approx((3 * 1 / 1 + 1 * 2 / 51) / 4)
    assert ranking_metrics(np.zeros(3, bool), np.ones(3), np.ones(3)) == {}


def test_with_few_orphans_the_chance_is_small_and_grows_with_silence():
    past = pd.DataFrame({"becomes_orphaned": [False] * 500, "maintainer_silent_days": 100.0})
    target = pd.DataFrame({"maintainer_silent_days": [3, 900]})
    active, silent = Orphans().fit(past, {}, seed=0)(target).scores
    assert 0 < active < silent < 0.05


@pytest.mark.parametrize("task", [Neglect(), Orphans()], ids=lambda task: task.name)
def test_a_label_is_not_learned_before_it_is_known(demo, monkeypatch, task):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    index = demo.value("select release_index from marts.dim_releases where release = 'sim09'")
    with reading() as connection:
        assert read_past(connection, task, task.examples, index)["release"].max() == "sim07"

"""scikit-learn estimators beside the built-in models, on the simulated demo."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from ml.estimators import fit_estimator
from ml.risks.neglect import Neglect
from ml.tasks import BUGS, DEVELOPERS, UPLOADS
from ml.workbench import evaluate, examples
from warehouse.errors import UserError
from warehouse.paths import using_database

ROWS = pd.DataFrame({"x": [0, 1, 2, 9, np.nan], "flag": [True, None, False, True, True]}).assign(
    bug_count=[0, 0, 2, 9, 50], is_idle=[False, False, False, True, True]
)


@pytest.fixture
def opened(demo):
    with using_database(demo.path):
        yield demo


def fitted(estimator, task=BUGS, rows=ROWS, seed=0):
    return fit_estimator("mine", estimator, task, rows, ["x", "flag"], seed)(rows).scores


@pytest.mark.parametrize("task", [BUGS, DEVELOPERS, UPLOADS, Neglect()], ids=lambda task: task.name)
def test_estimators_are_scored_on_the_defaults_rows_and_compared_with_it(opened, task):
    ridge = Ridge()
    models = [("mine", ridge), ("tree", DecisionTreeClassifier(max_depth=3))]
    result = evaluate(task.name, models, ["sim09"])
    assert not hasattr(ridge, "coef_")
    keys = [key for key in ("package", "developer") if key in result.scores]
    scored = {
        name: set(rows[keys].itertuples(False)) for name, rows in result.scores.groupby("model")
    }
    assert scored["mine"] == scored["tree"] == scored["default"]
    assert result.scores["score"].notna().all()
    is_main = f"metric == '{task.main_metrics[0]}'"
    values = result.metrics.query(is_main).set_index("model")["value"]
    tests = result.comparisons.query(f"model == 'mine' and {is_main} and release == '(all)'")
    assert dict(zip(tests["baseline"], tests["difference"], strict=True)) == pytest.approx(
        {name: values["mine"] - values[name] for name in ("default", task.baseline)}
    )


def test_a_classifier_is_skipped_where_the_past_has_one_class(opened, capsys):
    result = evaluate("orphans", [("mine", Ridge()), ("tree", DecisionTreeClassifier())], "sim09")
    assert set(result.scores["model"]) == {"silence", "default", "mine"}
    assert "Skipped tree for sim09" in capsys.readouterr().err


@pytest.mark.parametrize("task", ["bugs", "developers"])
def test_a_fit_on_the_examples_gives_the_scores_of_evaluate(opened, task):
    data = examples(task, "sim11")
    assert data.train["release"].max() == "sim10"
    assert set(data.test["release"]) == {"sim11"}
    medians = data.train[data.features].median().fillna(0)
    train, test = (rows[data.features].fillna(medians) for rows in (data.train, data.test))
    ridge = Ridge().fit(train, data.train[data.label], data.weight and data.train[data.weight])
    expected = data.test.assign(expected=ridge.predict(test))
    scores = evaluate(task, [("mine", Ridge())], "sim11", compare="mine").scores
    keys = [key for key in ("package", "developer") if key in scores]
    best = expected.groupby(keys)["expected"].max()
    assert scores.set_index(keys)["score"].to_dict() == pytest.approx(best.to_dict(), abs=1e-6)


def test_an_experiment_changes_nothing_unless_it_is_stored(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    before = warehouse.path.read_bytes()
    with using_database(warehouse.path):
        evaluate("bugs", ["last"])
        assert warehouse.path.read_bytes() == before
        result = evaluate("bugs", ["last", ("mine", Ridge())], "sim11", compare="last", store=True)
    assert list(tmp_path.iterdir()) == [warehouse.path]
    for table in ("metrics", "comparisons"):
        frame = getattr(result, table)
        assert list(frame) == warehouse.column(f"select column_name from (describe ml.{table})")
        assert set(frame.itertuples(False)) == set(warehouse.rows(f"from ml.{table}"))


def test_an_ablation_runs_the_default_though_it_is_not_named(opened):
    result = evaluate(None, "idle_rate", "sim11", ablation=True)
    assert {"default", "without_graph"} <= set(result.metrics["model"])
    assert set(result.metrics["task"]) == {"uploads"}


def test_an_ablated_model_can_be_compared(opened):
    result = evaluate("uploads", "idle_rate", "sim11", ablation=True, compare="without_graph")
    assert set(result.comparisons["baseline"]) == {"without_graph"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"task": "bug"}, "no task bug. Tasks: bugs,"),
        ({"task": None, "models": [("mine", Ridge())]}, "Name the task for mine"),
        ({"models": [("smoothing", Ridge())]}, "smoothing is kept for a built-in model"),
        ({"models": [("a", Ridge()), ("a", Ridge())]}, "Two models are named a"),
        ({"models": [Ridge()]}, r"Ridge\(\) is neither a model's name nor a pair"),
        ({"models": Ridge()}, "models is a list"),
        ({"models": [("mine", Ridge)]}, r"Pass an instance: Ridge\(\)"),
        ({"models": [("mine", StandardScaler())]}, "not a scikit-learn regressor or classifier"),
        ({"compare": "default:mine"}, "no model mine"),
        ({"compare": True}, "Cannot compare True"),
        ({"test_releases": 2019}, "no release 2019"),
        ({"models": {"last": Ridge()}}, "last is kept for a built-in model"),
        ({"seed": -1}, "seed must be a whole number"),
    ],
)
def test_a_wrong_request_says_what_to_change(opened, arguments, message):
    with pytest.raises(UserError, match=message):
        evaluate(**{"task": "bugs"} | arguments)


def test_examples_are_of_the_last_complete_release_or_name_those_that_there_are(opened):
    assert examples("bugs").release == "sim11"
    with pytest.raises(UserError, match=r"cannot be scored on sim12, only on .*sim11"):
        examples("bugs", "sim12")


class Echo(RegressorMixin, BaseEstimator):
    """Predicts its first feature."""

    def fit(self, features, labels):
        self.is_fitted_ = True
        return self

    def predict(self, features):
        return np.asarray(features)[:, 0]


def test_missing_values_are_filled_only_for_an_estimator_that_cannot_take_them():
    assert fitted(Echo())[-1] == 1.5
    assert fitted(make_pipeline(StandardScaler(with_mean=False, with_std=False), Echo()))[-1] == 1.5
    imputer = SimpleImputer(strategy="constant", fill_value=-7)
    assert fitted(make_pipeline(imputer, Echo()))[-1] == -7
    assert fitted(make_pipeline(make_column_transformer((imputer, ["x"])), Echo()))[-1] == -7
    # With the median, the last row could not be told from the first.
    rows = pd.DataFrame({"x": [1, 1, np.nan], "flag": True, "bug_count": [0, 0, 6]})
    trees = HistGradientBoostingRegressor(min_samples_leaf=1, learning_rate=1)
    assert fitted(make_pipeline(StandardScaler(), trees), rows=rows) == pytest.approx([0, 0, 6])


def test_boosted_trees_learn_where_a_feature_is_never_known():
    trees = HistGradientBoostingRegressor(min_samples_leaf=1)
    assert np.ptp(fitted(trees, rows=ROWS.assign(flag=np.nan))) > 40


def test_sampling_weights_reach_the_last_step_of_a_pipeline():
    rows = ROWS.assign(is_developer=[1, 0, 0, 0, 0], fit_weight=[1, 1, 4, 4, 0])
    assert fitted(make_pipeline(StandardScaler(), DummyRegressor()), DEVELOPERS, rows)[0] == 0.1
    assert fitted(Echo(), DEVELOPERS, rows)[1] == 1


def test_scores_are_chances_where_a_metric_needs_them():
    assert fitted(Echo(), UPLOADS).tolist() == [0, 1, 1, 1, 1]
    assert fitted(DecisionTreeClassifier()).tolist() == [0, 0, 1, 1, 1]
    margins = fitted(RidgeClassifier(), UPLOADS)
    assert 0 < margins[2] < margins[3] < 1


def test_the_seed_stands_in_for_a_missing_random_state_only():
    def scores(seed, **parameters):
        return fitted(RandomForestRegressor(5, **parameters), seed=seed).tolist()

    assert scores(1) == scores(2, random_state=1) != scores(2)


def test_an_estimators_failure_names_it():
    with pytest.raises(UserError, match="mine must predict one finite number"):
        fitted(Echo(), rows=ROWS.assign(x=np.inf))
    with pytest.raises(ValueError, match="came from the estimator mine"):
        fitted(Ridge(alpha=-1))

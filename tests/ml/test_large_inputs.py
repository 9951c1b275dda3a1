"""What keeps time and memory in bounds on inputs larger than Ubuntu."""

import json

import pandas as pd
import pytest

from ml.bugs.forest import PAPER_GRID, affordable_grid
from ml.default_model import DEFAULT, predict_cutoff
from ml.examples import cutoffs, read_batches, read_past, read_problem
from ml.settings import Settings
from ml.tasks import BUGS, DEVELOPERS, TASKS, UPLOADS
from tests.helpers import Warehouse
from warehouse.connection import reading


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_forecast_made_in_batches_is_the_one_made_at_once(demo, task, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    monkeypatch.setattr("ml.examples._BATCH_ROWS", 150)
    with reading() as connection:
        (index,) = cutoffs(connection, task.examples, "is_forecast").values()
        assert len(list(read_batches(connection, task, index))) > 1
        examples, predictions = predict_cutoff(connection, task, index, Settings(), "is_forecast")
        rows = task.forecast_rows(examples, predictions[DEFAULT])
        stored = connection.sql(
            f"select * exclude (release, as_of_date) from ml.{task.forecast_table}"
        ).df()
    pd.testing.assert_frame_equal(
        rows[stored.columns].reset_index(drop=True), stored, check_dtype=False, check_exact=True
    )


@pytest.fixture(scope="module")
def narrowed(demo, made_once):
    """The demo, with short training windows and small samples."""
    variables = {
        "forest_training_releases": 2,
        "bug_training_releases": 3,
        "upload_training_releases": 4,
        "training_packages_per_release": 50,
        "match_training_releases": 3,
        "match_training_packages": 40,
        "match_training_decay": 0.5,
        "match_outsider_sampling": 1,
    }

    def fill(directory):
        models = [task.examples for task in TASKS]
        options = ("--select", "bug_examples", *models, "--vars", json.dumps(variables))
        demo.copy(directory).dbt("run", *options)

    return Warehouse(made_once("narrowed", fill) / demo.path.name)


@pytest.mark.parametrize(
    ("task", "packages_by_age"),
    [(BUGS, [50] * 3), (UPLOADS, [50] * 4), (DEVELOPERS, [20, 10, 5])],
    ids=["bugs", "uploads", "developers"],
)
def test_vars_set_the_window_and_sample_only_past_releases(
    demo, narrowed, monkeypatch, task, packages_by_age
):
    monkeypatch.setenv("DISTROCAST_DB", str(narrowed.path))
    with reading() as connection:
        index = cutoffs(connection, task.examples)["sim11"]
        past = read_past(connection, task, task.examples, index)
        target = pd.concat(read_batches(connection, task, index))
    found = past.groupby(index - past["cutoff_index"])["package"].nunique()
    assert found.to_dict() == dict(enumerate(packages_by_age, start=1))
    whole = demo.value(f"select count(*) from training.{task.examples} where release = 'sim11'")
    assert len(target) == whole > 50


def test_a_release_within_the_limit_is_not_sampled(demo):
    query = "select bool_and(training_releases = 8) from training.upload_examples where is_eligible"
    assert demo.value(query)


def test_a_var_sets_the_window_of_the_forest(narrowed, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(narrowed.path))
    with reading() as connection:
        index = cutoffs(connection, BUGS.examples)["sim11"]
        problem, _ = read_problem(connection, BUGS, index, Settings())
    assert set(problem.past["release"]) == {"sim09", "sim10"}


def test_only_many_rows_shorten_the_grid_and_only_by_its_larger_forests():
    assert list(affordable_grid(13_000)["n_estimators"]) == list(PAPER_GRID["n_estimators"])
    assert affordable_grid(30_000) == {**PAPER_GRID, "n_estimators": [100, 300]}
    assert affordable_grid(10**7)["n_estimators"] == [100]

"""What keeps time and memory in bounds on inputs larger than Ubuntu."""

import duckdb
import pandas as pd
import pytest

from ml.bugs.forest import PAPER_GRID, affordable_grid
from ml.default_model import forecast_rows
from ml.examples import Examples, sampled
from ml.settings import Settings
from ml.tasks import TASKS
from warehouse.connection import reading


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_forecast_made_in_batches_is_the_one_made_at_once(demo, task, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    monkeypatch.setattr("ml.examples._BATCH_ROWS", 150)
    with reading() as connection:
        index = task.default.examples.forecast_index(connection)
        assert len(list(task.default.examples.read_targets(connection, index))) > 1
        rows, _ = forecast_rows(connection, task, index, Settings())
        stored = connection.sql(f"from ml.{task.forecast_table}").df()
    pd.testing.assert_frame_equal(
        rows[stored.columns].reset_index(drop=True), stored, check_dtype=False, check_exact=True
    )


def test_only_past_releases_with_too_many_packages_are_sampled():
    connection = duckdb.connect()
    connection.execute("""
        create table examples as
        select release_index, 'r' || release_index as release, 'p' || n as package
        from (values (1, 100), (2, 45000), (3, 45000)) as sizes (release_index, size),
            range(size) as numbers (n)
    """)
    rows = Examples("examples", f"from {sampled('examples')}", []).read(connection, 3)
    assert rows["release_index"].value_counts().to_dict() == {1: 100, 2: 40_000, 3: 45_000}


def test_only_many_rows_shorten_the_grid_and_only_by_its_larger_forests():
    assert list(affordable_grid(13_000)["n_estimators"]) == list(PAPER_GRID["n_estimators"])
    assert affordable_grid(30_000) == {**PAPER_GRID, "n_estimators": [100, 300]}
    assert affordable_grid(10**7)["n_estimators"] == [100]

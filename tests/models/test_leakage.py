"""Cut the raw inputs at a release, rebuild, and get the same features for it.

Every table in the schema `features` is compared, with all of its columns, so a new feature needs no
change here.
"""

import pytest

from tests.helpers import Warehouse, copy_project, needs_real_data, write_files
from tests.models.cutting import cut_before, leaking_tables
from tests.models.ecosystem import random_ecosystem


def cut_and_rebuild(whole, directory, release, **options):
    day = whole.value("select release_date from marts.dim_releases where release = ?", release)
    cut = whole.copy(directory)
    cut_before(cut, day)
    return cut.build(**options), day


def with_identities_that_later_change(world):
    """At the end, one upload shows that two people are one, and one that an address is shared."""
    emails = {"Ada Arden": "ada@example.org", "Bo Birch": "bo@example.org"}
    for number, upload in enumerate(world.uploads):
        upload["email"] = emails.get(upload["developer"], "")
        if upload["developer"] == "Ada Arden" and number % 2:
            upload.update(developer="Ada Ash", email="ash@example.org")
        elif upload["developer"] == "Bo Birch" and number % 2:
            upload.update(developer="Bo Beech")
    last = max(world.uploads, key=lambda upload: upload["uploaded_at"]) | {"version": ""}
    world.uploads.append(last | {"developer": "Ada Ash", "email": "ada@example.org"})
    world.uploads.append(last | {"developer": "Zed Zinc", "email": "bo@example.org"})
    return world


@pytest.fixture(scope="module")
def cut_demo(demo, made_once):
    directory = made_once("cut-demo", lambda folder: cut_and_rebuild(demo, folder, "sim09"))
    return Warehouse(directory / demo.path.name)


def test_the_demo_has_the_same_features_when_it_is_cut(demo, cut_demo):
    day = demo.value("select release_date from marts.dim_releases where release = 'sim09'")
    assert cut_demo.value("select max(created_at) from raw.bugs").date() < day
    assert cut_demo.value("select max(snapshot) from raw.binaries") == "sim09"
    assert leaking_tables(demo, cut_demo, day) == []


def test_a_backtest_equals_the_forecast_from_the_cut(demo, cut_demo, tmp_path):
    whole, cut = demo.copy(tmp_path / "whole"), cut_demo.copy(tmp_path / "cut")
    whole.cli("evaluate", "--models", "default", "--test-releases", "sim09,sim10")
    assert "Too little history" not in cut.cli("forecast").stderr

    backtest = whole.rows("select package, score from ml.bug_scores where release = 'sim09'")
    forecast = cut.rows(
        "select package, expected_bugs from ml.bug_forecast where release = 'sim09'"
    )
    assert len(backtest) > 100
    assert set(backtest) <= set(forecast)

    idle = "select package, no_upload_probability from ml.{} where release = 'sim10'"
    backtest = whole.rows(idle.format("upload_scores"))
    assert len(backtest) > 100
    assert set(backtest) <= set(cut.rows(idle.format("upload_forecast").replace("10", "09")))

    for task in ("neglect", "orphan"):
        query = f"select package, score from ml.{task}_scores where release = 'sim09'"
        backtest = whole.rows(f"{query} and model = 'default'")
        assert len(backtest) > 100
        assert set(backtest) <= set(
            cut.rows(f"select package, probability from ml.{task}_forecast")
        )

    # By first signature, because the spelling that names a person may change with more data.
    people = """
        select package, rank, signers.developer_id, {}
        from ml.{} join intermediate.int_signers as signers using (developer)
        where release = 'sim10' and package in (
            select package from marts.fct_package_releases where release = 'sim09'
        )
    """
    backtest = whole.rows(people.format("score", "developer_scores"))
    assert len(backtest) > 100
    assert set(backtest) <= set(
        cut.rows(people.format("probability", "developer_forecast").replace("10", "09"))
    )


@pytest.mark.parametrize(
    ("left_out", "variables"),
    [((), "{paper: true}"), (("packages",), "{}"), (("packages", "bugs"), "{}")],
    ids=["paper", "inferred packages", "fixes"],
)
@pytest.mark.trial
def test_tables_have_the_same_features_and_labels_when_cut(
    warehouse, tmp_path, left_out, variables
):
    world = with_identities_that_later_change(random_ecosystem(seed=len(left_out)))
    # First named after the cut, and in the very window that is predicted.
    world.bugs.append(
        world.bugs[0] | {"package": "new", "created_at": world.releases[9]["release_date"]}
    )
    for table in left_out:
        setattr(world, table, [])
    warehouse.cli("ingest", "tables", world.write(tmp_path / "tables"))
    warehouse.build(variables=variables)
    cut, day = cut_and_rebuild(warehouse, tmp_path / "cut", "r9", variables=variables)

    people = "select count(*) from marts.dim_developers where developer like ?"
    assert (cut.value(people, "Ada%"), warehouse.value(people, "Ada%")) == (2, 1)
    assert (cut.value(people, "Bo%"), warehouse.value(people, "Bo%")) == (1, 2)
    assert leaking_tables(warehouse, cut, day) == []
    for table, columns in {
        "developer_examples": "developer_id, is_developer",
        "match_examples": "developer_id, is_developer, training_releases, fit_weight",
        "upload_examples": "is_idle",
    }.items():
        labels = f"""
            select release, package, {columns} from training.{table}
            where as_of_date < ? and release in (select release from marts.dim_releases)
            order by all
        """
        assert warehouse.rows(labels, day) == cut.rows(labels, day) != []


def test_a_new_feature_that_sees_the_future_is_caught(demo, cut_demo, tmp_path):
    leak = """
        select release, releases.release_date as as_of_date, packages.package, packages.bug_count
        from marts.fct_package_releases as packages
        join marts.dim_releases as releases using (release)
    """
    project = write_files(copy_project(tmp_path / "project"), {"models/features/leak.sql": leak})
    whole, cut = demo.copy(tmp_path / "whole"), cut_demo.copy(tmp_path / "cut")
    for each in (whole, cut):
        each.dbt("run", "--select", "leak", project=project)
    day = demo.value("select release_date from marts.dim_releases where release = 'sim09'")
    assert leaking_tables(whole, cut, day) == ["leak"]


def test_training_tables_add_only_outcomes_and_keys_to_the_features(demo):
    """So that a feature cannot pass this file by being built in another schema."""
    from ml.tasks import TASKS

    columns = """
        select column_name from duckdb_columns() where schema_name || '.' || table_name like ?
    """
    features = set(demo.column(columns, "features.%"))
    keys = {"cutoff_index", "list_id", "is_forecast", "developer", "training_releases"}
    for task in TASKS:
        for table in (task.examples, task.paper_examples or task.examples):
            added = set(demo.column(columns, f"training.{table}")) - features
            assert added - set(task.outcomes) <= keys


@needs_real_data
def test_a_real_system_has_the_same_features_when_it_is_cut(jaunty, tmp_path):
    cut, day = cut_and_rebuild(jaunty, tmp_path, "gutsy")
    assert leaking_tables(jaunty, cut, day) == []

"""A build skips only what would come out the same."""

import json
import shutil

import pytest

from tests.helpers import copy_project, write_files
from tests.warehouse.faults import contents
from warehouse.connection import writing

BUILT = ("staging", "intermediate", "marts", "features", "training", "reports")
TOY_MODELS = {
    "staged": "{{ config(materialized='tracked_view') }} from {{ source('raw', 'bugs') }}",
    "ids": "select bug_id, []::int[] as tags, 1 as totals from {{ ref('staged') }}",
    "tags": "select tags from {{ ref('ids') }}",
    "packages": "select distinct package from {{ ref('staged') }}",
    "loud": "select upper(package) as package from {{ ref('packages') }}",
    "edited": "select 1 as n",
    "dropped": "select 1 as n",
    "plain": "{{ config(materialized='table') }} select count(*) as n from {{ ref('staged') }}",
    "after_plain": "from {{ ref('plain') }}",
    "clock": "select current_date as day",
    "chance": "{{ config(materialized='tracked_view') }} select random() as n",
    "after_chance": "from {{ ref('chance') }}",
    "no_ref": "with bugs as (from raw.bugs) select count(*) as n from bugs",
    "bare_name": "with notes as (from notes) from notes",
    "own_macro": "select bump(1) as n",
    "optional": "-- {{ source('raw', 'absent') }}\nselect 1 as n",
    "file": "from read_csv('notes.csv')",
}
ALWAYS_BUILT = {"clock", "after_chance", "no_ref", "bare_name", "own_macro", "optional", "file"}
ADD_BUG = """
    insert into raw.bugs (load_id, file_name, line_number, bug_id, package, created_at)
    values ('', '', 1, ?, 'a', '2020-01-01')
"""


def results(warehouse):
    path = warehouse.path.with_name(f"{warehouse.path.name}.dbt") / "run_results.json"
    return json.loads(path.read_text(encoding="utf-8"))["results"]


def rebuilt_tables(warehouse):
    tables = warehouse.column("select table_name from duckdb_tables()")
    built = (result for result in results(warehouse) if result["message"] != "UNCHANGED")
    return {result["unique_id"].split(".")[-1] for result in built} & set(tables)


@pytest.fixture
def toy(warehouse, tmp_path):
    """A small project with the real macros. Returns its directory."""
    with writing() as connection:
        connection.execute(ADD_BUG, ["1"])
        connection.execute("create table notes as select 1; create macro bump(n) as n + 1")
    project = copy_project(tmp_path / "project")
    for folder in ("models", "seeds", "tests"):
        shutil.rmtree(project / folder)
    schema = (
        "sources: [{name: raw, tables: [{name: bugs}, {name: absent}]}]\n"
        "models: [{name: ids, data_tests: [{grain: {arguments: {columns: [bug_id]}}}]}]"
    )
    models = {f"models/{name}.sql": sql for name, sql in TOY_MODELS.items()}
    write_files(project, models | {"models/_.yml": schema, "notes.csv": "n\n1\n"})
    assert "WARN=0" in warehouse.dbt("build", project=project).stdout
    return project


def test_a_build_redoes_what_may_have_changed_and_no_more(warehouse, toy):
    def build(*options):
        warehouse.dbt("build", *options, project=toy)
        return rebuilt_tables(warehouse) - ALWAYS_BUILT - {"plain"}

    warehouse.rows("update edited set n = 2; drop table dropped", read_only=False)
    # Null and an empty list hash alike.
    write_files(toy, {"models/ids.sql": TOY_MODELS["ids"].replace("[]::", "null::")})
    assert build() == {"edited", "dropped", "ids", "tags"}
    assert rebuilt_tables(warehouse) >= ALWAYS_BUILT
    assert warehouse.rows("from edited, tags") == [(1, None)]

    # `packages` comes out the same, so the change stops there.
    warehouse.rows(ADD_BUG, "2", read_only=False)
    assert build() == {"ids", "tags", "packages", "after_plain"}
    assert build("--select", "loud") == {"loud"}
    assert build("--full-refresh") == set(TOY_MODELS) - ALWAYS_BUILT - {"staged", "chance", "plain"}


def test_a_data_test_fails_for_as_long_as_the_data_is_wrong(warehouse, toy):
    warehouse.rows("insert into ids from ids", read_only=False)
    assert "FAIL 1" in warehouse.dbt("test", project=toy, check=False).stdout
    warehouse.rows(ADD_BUG, "1", read_only=False)
    for _ in range(2):
        assert "FAIL 1" in warehouse.dbt("build", project=toy, check=False).stdout


def test_new_bugs_leave_the_developers_alone_and_give_what_a_first_run_gives(demo, tmp_path):
    refreshed = demo.copy(tmp_path / "refreshed")
    # A window fewer, and other counts in the rest.
    refreshed.rows(
        """
        update raw.coverage set complete_until_date = complete_until_date - 120
        where subject = 'bugs';
        delete from raw.bugs where line_number % 7 = 0
        """,
        read_only=False,
    )
    first = refreshed.copy(tmp_path / "first")

    refreshed.dbt("build", "--exclude-resource-type", "unit_test")
    rebuilt = rebuilt_tables(refreshed)
    assert {"bug_features", "bug_trend_features", "fct_bugs"} <= rebuilt
    assert not rebuilt & {"developer_candidates", "match_features", "int_reach", "int_identities"}
    notes = refreshed.cli("forecast").stderr
    assert "Kept the forecast of developers" in notes
    assert "Kept the forecast of bugs" not in notes

    # In as many batches as there are releases, which must change nothing either.
    options = ("--full-refresh", "--vars", "{rows_per_batch: 1}")
    first.dbt("build", *options, "--resource-type", "model", "--resource-type", "seed")
    first.rows("delete from ml.developer_forecast; delete from ml.upload_forecast", read_only=False)
    assert "Kept" not in first.cli("forecast").stderr
    assert contents(refreshed, *BUILT, "ml") == contents(first, *BUILT, "ml")

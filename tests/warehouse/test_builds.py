"""The warehouse is current while its loads, files and vars are those of the last whole build."""

import shutil

import pytest

from tests.helpers import copy_project, write_files
from tests.warehouse.faults import contents
from warehouse import dbt
from warehouse.builds import require_build
from warehouse.connection import reading
from warehouse.errors import UserError

ML_SOURCE = """
sources:
  - {name: raw, tables: [{name: releases}]}
  - name: ml
    tables:
      - {name: one, columns: [{name: n, data_type: integer}%s]}
      - {name: other, columns: [{name: n, data_type: integer}]}
"""
TOY_FILES = {
    "seeds/words.csv": "word\nold\n",
    "models/_sources.yml": ML_SOURCE % "",
    "models/marts/_.yml": "models: [{name: windows, config: {contract: {enforced: false}}}]",
    "models/marts/windows.sql": "select {{ var('bug_window_months') }} as months",
    "models/staging/worded.sql": "from {{ ref('words') }}, {{ ref('windows') }}",
    # DuckDB hashes these two sums alike: -1 and 0 as HUGEINT.
    "models/reports/balance.sql": "select sum(1) - 2 as n from {{ source('raw', 'releases') }}",
    "models/reports/copied.sql": "from {{ ref('balance') }}",
}


def load_releases(warehouse, directory, count):
    rows = "".join(f"r{n},202{n}-01-01\n" for n in range(count))
    tables = write_files(directory / "tables", {"releases.csv": "release,release_date\n" + rows})
    warehouse.cli("ingest", "tables", tables)


def refusal():
    with reading() as connection:
        try:
            require_build(connection)
        except UserError as error:
            return str(error)
    return None


@pytest.fixture
def toy(warehouse, tmp_path):
    """A small project with the real hooks, built once. Its folder's name is also a glob."""
    load_releases(warehouse, tmp_path, 1)
    project = copy_project(tmp_path / "it's [a] project")
    for folder in ("models", "seeds", "tests"):
        shutil.rmtree(project / folder)
    warehouse.dbt("build", project=write_files(project, TOY_FILES))
    assert refusal() is None
    return project


def test_a_partial_run_outdates_the_warehouse_unless_it_has_the_same_inputs(warehouse, toy):
    warehouse.dbt("build", "--select", "windows", project=toy)
    assert refusal() is None
    warehouse.dbt("build", "--select", "windows", "--vars", "{bug_window_months: 3}", project=toy)
    assert "other vars or files" in refusal()

    warehouse.dbt("build", project=toy)
    write_files(toy, {"models/.windows.sql.swp": "", "models/.#windows.sql": ""})
    assert refusal() is None
    (toy / "models" / ".#windows.sql").unlink()
    write_files(toy, {"seeds/words.csv": "word\nnew\n"})
    assert "files have changed" in refusal()
    warehouse.dbt("seed", project=toy)
    # The files are again those of the last whole build, but the seed's table is not.
    write_files(toy, TOY_FILES)
    assert "other vars or files" in refusal()


def test_a_build_renews_every_table_and_drops_only_those_of_deleted_models(
    warehouse, toy, tmp_path
):
    warehouse.rows(
        "create table reports.mine as select 1; insert into ml.one values (1); "
        "insert into ml.other values (2)",
        read_only=False,
    )
    load_releases(warehouse, tmp_path, 2)
    assert "since the last load" in refusal()
    (toy / "models" / "staging" / "worded.sql").unlink()
    (toy / "models" / "marts" / "windows.sql").rename(toy / "models" / "reports" / "windows.sql")
    write_files(toy, {"models/_sources.yml": ML_SOURCE % ", {name: added, data_type: date}"})
    warehouse.dbt("build", project=toy)

    assert refusal() is None
    assert warehouse.value("from reports.copied") == 0
    assert warehouse.column("""
        select table_schema || '.' || table_name from information_schema.tables
        where table_schema in ('staging', 'marts', 'reports') order by 1
    """) == ["reports.balance", "reports.copied", "reports.mine", "reports.windows"]
    assert warehouse.rows("from ml.one, ml.other") == [(1, None, 2)]


@pytest.mark.trial
def test_an_edited_filter_outdates_the_models_and_then_the_forecast(demo, tmp_path):
    warehouse, project = demo.copy(tmp_path), copy_project(tmp_path / "project")
    model = project / "models" / "training" / "upload_examples.sql"
    sql = model.read_text(encoding="utf-8")
    model.write_text(f"select * from ({sql}) where package < 'm'", encoding="utf-8")
    warehouse.dbt("run", "--select", "upload_examples", project=project)
    assert "Run `distrocast build`" in warehouse.error("attention")
    warehouse.build(project)
    assert "Run `distrocast forecast`" in warehouse.error("attention")


def test_with_nothing_changed_a_build_does_not_start_dbt(demo, tmp_path, monkeypatch):
    warehouse = demo.copy(tmp_path)
    assert "up to date" in warehouse.python("-m", "distrocast", "build").stderr
    assert list(tmp_path.iterdir()) == [warehouse.path]

    monkeypatch.setenv("DISTROCAST_DB", str(warehouse.path))
    started = []
    monkeypatch.setattr(dbt, "_run_dbt", lambda *arguments: started.append(arguments))
    assert dbt.build(paper=True) and dbt.build(full_refresh=True) and not dbt.build()
    assert started == [({"paper": True},), ({}, "--full-refresh")]


@pytest.mark.trial
def test_batches_change_no_table(demo, tmp_path):
    batched = demo.copy(tmp_path)
    batched.build(variables="{rows_per_batch: 1}")
    built = ("intermediate", "marts", "features", "training", "reports")
    assert contents(batched, *built) == contents(demo, *built)

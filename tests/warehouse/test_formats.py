"""A warehouse of an older format opens whole."""

import lzma
from datetime import date
from pathlib import Path

import pytest

from tests.helpers import Warehouse
from warehouse.connection import FORMAT_VERSION, writing

STORED_COLUMNS = """
    select schema_name, table_name, column_name, data_type from duckdb_columns()
    where schema_name in ('raw', 'meta', 'history', 'people')
    order by schema_name, table_name, column_index
"""


def stored_warehouse(version, directory):
    """`ingest demo --seed 0`, as the last version with that format stored it."""
    stored = Path(__file__).with_name("formats") / f"{version}.duckdb.xz"
    warehouse = Warehouse(directory / "test.duckdb")
    warehouse.path.write_bytes(lzma.decompress(stored.read_bytes()))
    return warehouse


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_older_format_is_read_as_it_is_and_migrated_by_a_build(demo, tmp_path, version):
    warehouse = stored_warehouse(version, tmp_path)
    before = warehouse.path.read_bytes()
    assert f"format {version}" in warehouse.cli("status").stdout
    assert "Run `distrocast build`" in warehouse.error("bugs")
    assert warehouse.path.read_bytes() == before

    warehouse.cli("build")
    assert warehouse.value("from meta.format") == FORMAT_VERSION
    assert warehouse.rows(STORED_COLUMNS) == demo.rows(STORED_COLUMNS)
    assert warehouse.rows("""
        select (select count(*) from marts.fct_uploads), (select count(*) from marts.fct_bugs)
    """) == [(2443, 5188 - warehouse.value("select count(*) from raw.bugs where package is null"))]


def test_plain_dbt_migrates_too_and_drops_the_tables_of_models_that_are_gone(demo, tmp_path):
    warehouse = stored_warehouse(1, tmp_path)
    warehouse.rows(
        """
        create schema intermediate;
        create table intermediate.int_gone as select 1; create table intermediate.mine as select 1;
        create schema reports; create view reports.rpt_attention_parts as select 1;
        create table meta.built_nodes as
        select 'model.distrocast.' || unnest(['int_gone', 'rpt_attention_parts']) as node_id
        """,
        read_only=False,
    )
    warehouse.dbt("seed")
    assert warehouse.rows(STORED_COLUMNS) == demo.rows(STORED_COLUMNS)
    tables = "select table_name from duckdb_tables() where schema_name = 'intermediate'"
    assert warehouse.column(tables) == ["mine"]


@pytest.mark.parametrize(
    ("source", "version", "is_end_given", "end"),
    [
        ("system", "12.4+deb12u5", False, date(2023, 6, 10)),
        ("system", "12.4+deb12u5", True, date(2024, 1, 1)),
        ("system", "13.1", False, None),
        ("tables", "1", False, None),
        ("tables", "1", True, date(2024, 1, 1)),
    ],
)
def test_format_1_loses_only_the_ends_that_it_took_from_the_newest_row(
    tmp_path, monkeypatch, source, version, is_end_given, end
):
    warehouse = stored_warehouse(1, tmp_path)
    warehouse.rows(
        f"""
        update raw.loads set source = '{source}';
        update raw.bugs set created_at = '2024-05-09';
        delete from raw.coverage where subject != 'bugs';
        update raw.coverage
        set complete_until_date = if({is_end_given}, '2024-01-01', '2024-05-10');
        update raw.binaries set package = 'base-files', version = '{version}';
        update raw.snapshots set snapshot = 'installed', snapshot_date = '2024-05-10',
            is_full_listing = {source != "system"}
        """,
        read_only=False,
    )
    monkeypatch.setenv("DISTROCAST_DB", str(warehouse.path))
    with writing():
        pass
    assert warehouse.column("select distinct complete_until_date from raw.coverage") == [end]

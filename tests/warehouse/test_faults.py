"""No fault loses data."""

import random

import pytest

from tests.helpers import write_files
from tests.warehouse.faults import contents, demo_trials
from warehouse.connection import reading
from warehouse.locks import WAIT_VARIABLE


@pytest.mark.trial
def test_a_killed_command_leaves_the_old_or_the_new_and_the_next_run_finishes(demo, tmp_path):
    for _, trial in demo_trials(demo, tmp_path):
        assert trial.kill(1, random.Random(0)).total() == 1


def ingest_with_files_capped(warehouse, size, *arguments):
    capped = (
        f"import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size})); "
        "runpy.run_module('ingest')"
    )
    return warehouse.python("-B", "-c", capped, *arguments, check=False)


def test_a_first_load_with_no_room_for_a_header_does_not_block_the_next(warehouse, tmp_path):
    tables = write_files(tmp_path / "tables", {"packages.csv": "package\nfoo\n"})
    assert "too large" in ingest_with_files_capped(warehouse, 4096, "tables", tables).stderr
    assert list(tmp_path.iterdir()) == [tables]
    warehouse.cli("ingest", "tables", tables)
    assert warehouse.column("select package from raw.packages") == ["foo"]


def test_a_load_that_runs_out_of_room_says_so_and_keeps_the_old_one(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    # The simulation's files fit, and the transaction's log does not.
    result = ingest_with_files_capped(warehouse, 2**19, "demo", "--seed", "1")
    assert result.returncode == 1
    assert warehouse.path.name in result.stderr and "too large" in result.stderr
    assert contents(warehouse, "raw") == contents(demo, "raw")
    assert warehouse.cli("bugs").stdout == demo.cli("bugs").stdout


def test_a_build_that_may_not_wait_for_a_reader_says_so(demo, tmp_path, monkeypatch):
    warehouse = demo.copy(tmp_path)
    monkeypatch.setenv("DISTROCAST_DB", str(warehouse.path))
    monkeypatch.setenv(WAIT_VARIABLE, "0")
    with reading():
        assert "in use by another process" in warehouse.error("build", "--full-refresh")


def test_output_is_utf_8_in_any_locale(demo, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert demo.cli("sql", "select chr(23665) as name", "--format", "csv").stdout == "name\n山\n"

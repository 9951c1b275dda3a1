"""No fault loses data."""

import pytest

from tests.warehouse.faults import contents, survive_kills
from warehouse.connection import reading
from warehouse.locks import WAIT_VARIABLE


@pytest.mark.trial
def test_a_killed_command_leaves_the_old_or_the_new_and_the_next_run_finishes(demo, tmp_path):
    assert survive_kills(demo, tmp_path, (1, 1, 1)) == 3


def test_a_load_that_runs_out_of_room_says_so_and_keeps_the_old_one(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    # The simulation's files fit, and the transaction's log does not.
    capped = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (2**19, 2**19)); "
        "runpy.run_module('ingest')"
    )
    result = warehouse.python("-c", capped, "demo", "--seed", "1", check=False)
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

"""Which files open, and which are refused and left alone."""

import subprocess
import sys
import time
from contextlib import ExitStack

import duckdb
import pytest
import yaml

from tests.helpers import PROJECT, copy_project, write_files
from warehouse.connection import FORMAT_VERSION, another, reading, writing
from warehouse.dbt import build
from warehouse.errors import UserError
from warehouse.locks import WAIT_VARIABLE, InUseError
from warehouse.memory import MEMORY_VARIABLE, limit_memory
from warehouse.threads import background


def make_foreign_database(warehouse):
    warehouse.rows("create table notes as select 1", read_only=False)


def make_newer_warehouse(warehouse):
    with writing() as connection:
        connection.execute("update meta.format set format_version = format_version + 1")


def make_text_file(warehouse):
    warehouse.path.write_text("release,release_date\n", encoding="utf-8")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (make_foreign_database, "not a distrocast warehouse"),
        (make_newer_warehouse, "Upgrade distrocast"),
        (make_text_file, "cannot be opened as a warehouse"),
    ],
)
@pytest.mark.parametrize("opening", [reading, writing])
def test_another_kind_of_file_is_refused_untouched(warehouse, make, message, opening):
    make(warehouse)
    before = warehouse.path.read_bytes()
    with pytest.raises(UserError, match=message), opening():
        pass
    assert warehouse.path.read_bytes() == before


def test_a_failed_first_write_leaves_no_warehouse_and_the_next_one_works(warehouse):
    with pytest.raises(duckdb.Error), writing() as connection:
        connection.execute("select nothing")
    with pytest.raises(UserError, match="There is no warehouse"), reading():
        pass
    with writing():
        pass
    assert warehouse.value("from meta.format") == FORMAT_VERSION


def test_dbt_expects_the_same_format():
    project = yaml.safe_load((PROJECT / "dbt_project.yml").read_text(encoding="utf-8"))
    assert project["vars"]["format_version"] == FORMAT_VERSION


@pytest.mark.parametrize(
    ("threads", "machine", "expected"),
    [(2, "64GB", "3.7 GiB"), (32, "64GB", "14.9 GiB"), (2, "2GiB", "2.0 GiB")],
)
def test_the_memory_limit_grows_with_the_cores_up_to_the_machines(threads, machine, expected):
    connection = duckdb.connect(config={"threads": threads, "memory_limit": machine})
    limit_memory(connection, spills=True)
    assert connection.sql("select current_setting('memory_limit')").fetchall() == [(expected,)]


def test_the_memory_limit_can_be_set_and_must_be_a_size(warehouse, monkeypatch):
    monkeypatch.setenv(MEMORY_VARIABLE, "1 GiB")
    with writing() as connection:
        assert connection.sql("select current_setting('memory_limit')").fetchall() == [("1.0 GiB",)]
    monkeypatch.setenv(MEMORY_VARIABLE, "it's plenty")
    assert "Write a size such as 8GB" in warehouse.error("build")


def test_readers_run_side_by_side_and_a_writer_is_told_to_wait(warehouse, monkeypatch):
    monkeypatch.setenv(WAIT_VARIABLE, "0")
    with writing():
        pass
    with reading():
        assert "not built" in warehouse.cli("status").stdout
        assert "in use by another process" in warehouse.error("ingest", "demo")


class Clock:
    """Time that passes only in sleep, and calls `on_sleep` when it does."""

    def __init__(self):
        self.seconds = 0
        self.on_sleep = lambda: None

    def monotonic(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += 5
        self.on_sleep()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.delenv(WAIT_VARIABLE, raising=False)
    monkeypatch.setattr("warehouse.locks.time", clock := Clock())
    return clock


@pytest.fixture
def hold(warehouse):
    """Opens the warehouse in another process, which ends when its input does."""
    with writing():
        pass

    def start(read_only):
        script = (
            f"import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only={read_only}); "
            "print(flush=True); sys.stdin.read()"
        )
        command = [sys.executable, "-c", script, warehouse.path]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        processes.enter_context(process).stdout.readline()
        return process

    with ExitStack() as processes:
        yield start


@pytest.mark.parametrize(
    ("opening", "is_held_read_only", "seconds"),
    [(writing, True, 600), (writing, False, 600), (reading, False, 15)],
)
def test_a_held_file_is_waited_for(hold, clock, capsys, opening, is_held_read_only, seconds):
    holder = hold(is_held_read_only)
    with pytest.raises(UserError, match="in use by another process"), opening():
        pass
    assert clock.seconds == seconds
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"Waiting up to {seconds} s for ") and f"(PID {holder.pid})" in line

    clock.on_sleep = holder.communicate
    with opening() as connection:
        assert connection.sql("from meta.format").fetchall() == [(FORMAT_VERSION,)]


def test_the_wait_can_be_set_and_must_be_seconds(hold, clock, monkeypatch):
    hold(True)
    for chosen, message in [("20", "in use"), ("5m", "Write a number of seconds")]:
        monkeypatch.setenv(WAIT_VARIABLE, chosen)
        with pytest.raises(UserError, match=message), writing():
            pass
    assert clock.seconds == 20


def test_dbt_starts_again_if_a_reader_got_in_first(warehouse, clock, monkeypatch):
    runs = []

    def run_dbt(variables):
        runs.append(variables)
        if len(runs) == 1:
            raise InUseError(warehouse.path, "")

    monkeypatch.setattr("warehouse.dbt._run_dbt", run_dbt)
    with writing():
        pass
    assert build()
    assert len(runs) == 2


def test_a_failed_dbt_run_makes_commands_refuse_the_models(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    broken = {"models/marts/fct_bugs.sql": "select error('half built') as bug_id"}
    project = write_files(copy_project(tmp_path / "project"), broken)
    assert warehouse.dbt("run", "-s", "fct_bugs", project=project, check=False).returncode
    assert "did not finish" in warehouse.error("bugs")


def test_an_error_is_not_hidden_by_a_thread_in_mid_query(demo, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    with background() as pool:
        with pytest.raises(UserError, match="the cause"), reading() as connection:
            other = another(connection)
            query = "select sum(i) from range(1e12::bigint) t(i)"
            slow = pool.submit(lambda: other.execute(query).fetchall())
            time.sleep(0.2)
            raise UserError("the cause")
        other.interrupt()
        assert slow.exception()

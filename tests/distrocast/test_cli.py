"""The commands that ask questions."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.helpers import write_files
from warehouse.terminal import print_rows

COMMANDS = ["run", "ingest", "build", "evaluate", "forecast", "bugs", "developers", "status", "sql"]


def test_help_lists_the_commands_and_imports_nothing_heavy(warehouse):
    result = warehouse.python("-X", "importtime", "-m", "distrocast", "--help")
    assert all(f" {command} " in result.stdout for command in COMMANDS)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert not imported & {"dbt", "pandas", "pyarrow", "sklearn", "torch", "requests"}


def test_bugs_gives_the_same_ranking_in_each_format(demo):
    stored = demo.column("select package from ml.bug_forecast order by expected_bugs desc, package")
    as_json = demo.cli("bugs", "--format", "json")
    as_csv = csv.DictReader(io.StringIO(demo.cli("bugs", "--format", "csv", "--limit", "7").stdout))
    table = demo.cli("bugs", "--limit", "3").stdout
    assert [row["package"] for row in json.loads(as_json.stdout)] == stored
    assert [row["package"] for row in as_csv] == stored[:7]
    assert [line.split()[1] for line in table.splitlines()[-3:]] == stored[:3]
    assert "simulated" in table and "simulated" in as_json.stderr


def test_status_shows_loads_releases_and_exclusions(demo):
    lines = demo.cli("status").stdout.splitlines()
    assert "format 2 (simulated data)" in lines[0]
    bugs = demo.value(
        "select sum(bug_count) from marts.fct_package_releases where release = 'sim11'"
    )
    assert any(line.startswith("sim11") and str(bugs) in line.split() for line in lines)
    assert any("window_incomplete" in line for line in lines)


def test_sql_reads_a_query_from_its_argument_or_from_standard_input(demo):
    query = "select count(*) as releases from raw.releases"
    assert demo.cli("sql", query, "--format", "csv").stdout == "releases\n12\n"
    assert demo.cli("sql", "--format", "csv", stdin=query).stdout == "releases\n12\n"
    assert "nowhere" in demo.error("sql", "from nowhere")


@pytest.mark.parametrize("statement", ["delete from raw.bugs", "select 1; copy raw.bugs to '{}'"])
def test_sql_is_read_only(demo, tmp_path, statement):
    assert "read-only" in demo.error("sql", statement.format(tmp_path / "copy.csv"))
    assert not list(tmp_path.iterdir())


def test_outside_text_stays_text(demo):
    query = "select '=1+1' as formula, '[bold]x' || chr(27) || '[2J' as markup, -1 as number"
    assert demo.cli("sql", query, "--format", "csv").stdout.splitlines()[1].startswith("'=1+1,")
    table = demo.cli("sql", query).stdout
    assert "[bold]x" in table and "\x1b" not in table


def test_a_narrow_terminal_gets_whole_names_with_the_prose_below(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    print_rows(
        ["rank", "package", "ask"], [(1, "ca-certificates", ["Ada Arden", "Bo Birch", "Cy"])]
    )
    assert capsys.readouterr().out.splitlines()[2:] == [
        "   1  ca-certificates",
        "      ask: Ada Arden, Bo",
        "      Birch, Cy",
    ]


def test_the_db_option_works_before_and_after_the_command(demo, warehouse):
    assert "There is no warehouse" in warehouse.error("bugs")
    before, after = ("--db", demo.path, "bugs"), ("bugs", "--db", demo.path)
    assert warehouse.cli(*before).stdout == warehouse.cli(*after).stdout == demo.cli("bugs").stdout
    assert not warehouse.path.exists()


@pytest.mark.trial
def test_a_new_load_makes_the_models_and_then_the_forecast_stale(demo, tmp_path):
    directory = tmp_path / 'it\'s a "folder"'
    warehouse = demo.copy(directory)
    # A name that is also a schema's.
    warehouse.path = Path(warehouse.path.rename(directory / "raw.duckdb"))
    one_release = write_files(
        tmp_path / "tables", {"releases.csv": "release,release_date\n1,2020-01-01"}
    )
    warehouse.python("-m", "ingest", "tables", one_release, "--fresh")
    for command in ("bugs", "forecast", "evaluate"):
        assert "Run `distrocast build`" in warehouse.error(command)
    warehouse.cli("build")
    assert "Run `distrocast forecast`" in warehouse.error("bugs")
    assert "of earlier data" in warehouse.cli("sql", "from ml.bug_forecast").stderr
    assert "Skipped bugs" in warehouse.python("-m", "ml.forecast").stderr
    assert warehouse.rows("from ml.bug_forecast") == []

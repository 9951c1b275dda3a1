"""The Python API, beside the commands."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

import distrocast
from tests.helpers import write_files

ADD_AN_EARLIER_FORECAST = """
    insert into history.forecasts
    select * replace (
        (as_of_date - interval 1 year)::date as as_of_date, max(rank) over () + 1 - rank as rank
    )
    from history.forecasts
"""


@pytest.fixture(scope="module")
def seasoned(demo, tmp_path_factory):
    warehouse = demo.copy(tmp_path_factory.mktemp("seasoned"))
    warehouse.rows(ADD_AN_EARLIER_FORECAST, read_only=False)
    return warehouse


@pytest.fixture(scope="module")
def names(demo):
    """A package, and a person who is on it now."""
    ((package, person),) = demo.rows("""
        select package, developer from reports.rpt_developer_forecast
        where role = 'there now' order by package_count desc, developer, package limit 1
    """)
    return {"PACKAGE": package, "PERSON": person}


def plain(cell):
    """What JSON and a DataFrame agree on."""
    if isinstance(cell, list):
        return [plain(item) for item in cell]
    if pd.isna(cell):
        return None
    if isinstance(cell, pd.Timestamp) or re.fullmatch(r"\d{4}-\d\d-\d\d[ :\d]*", str(cell)):
        return pd.Timestamp(cell)
    return pytest.approx(cell, abs=1e-7) if isinstance(cell, float) else cell


@pytest.mark.parametrize(
    ("command", "arguments", "options"),
    [
        ("attention", [], {}),
        ("attention", [], {"sort": "risk", "limit": 7, "without": "PERSON", "component": "main"}),
        ("bugs", [], {"risers": True, "name": "*a*"}),
        ("developers", ["PACKAGE"], {"without": "PERSON", "limit": 3}),
        ("developer", ["PERSON"], {"limit": 2}),
        ("package", ["PACKAGE"], {"part": "history"}),
        ("plan", [], {"limit": 40, "max_per_person": 1, "team": "a"}),
        ("changes", [], {"top": 5, "since": "2030-01-01"}),
        ("scorecard", [], {}),
        ("sql", ["from marts.dim_releases order by release"], {}),
    ],
)
def test_a_call_gives_the_rows_of_its_command(seasoned, names, command, arguments, options):
    arguments = [names.get(argument, argument) for argument in arguments]
    options = {name: names.get(value, value) for name, value in options.items()}
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in options.items()
    ]
    printed = json.loads(seasoned.cli(command, *arguments, *flags, "--format", "json").stdout)
    frame = getattr(distrocast.open(seasoned.path), command)(*arguments, **options)
    assert list(frame.columns) == list(printed[0])
    rows = [[plain(cell) for cell in row.values()] for row in frame.to_dict("records")]
    assert rows == [[plain(cell) for cell in row.values()] for row in printed]


def test_filters_take_lists_and_an_empty_one_keeps_nothing(demo, names, capsys, tmp_path):
    warehouse, package = distrocast.open(demo.path), names["PACKAGE"]
    assert list(warehouse.bugs(packages=[package.upper(), "nonesuch"]).package) == [package]
    assert "nonesuch" in capsys.readouterr().err
    file = write_files(tmp_path, {"mine": package}) / "mine"
    assert list(warehouse.bugs(packages=file).package) == [package]
    assert warehouse.bugs(component=["Main", "universe"]).equals(warehouse.bugs())
    for nothing in (warehouse.attention(packages=[]), warehouse.attention(section=[])):
        assert nothing.empty and "helpers" in nothing


def test_simulated_data_is_marked(demo, capsys):
    warehouse = distrocast.open(demo.path)
    day = demo.value("select as_of_date from marts.dim_present")
    assert warehouse.attention(1).attrs["as_of_date"] == str(day)
    assert warehouse.attention(1).attrs["is_simulated"] is True
    assert warehouse.sql("select 1").attrs == {"is_simulated": True, "is_stale": False}
    assert capsys.readouterr() == ("", "This is simulated data.\n" * 3)


def test_stale_data_is_refused_and_marked_in_sql(demo, tmp_path):
    copy = demo.copy(tmp_path)
    warehouse = distrocast.open(copy.path)
    assert len(warehouse.bugs(3)) == 3
    # Another process can write, so the call above holds no lock.
    copy.cli("people", "--opt-out", "Ada Arden")
    for call in (warehouse.attention, warehouse.plan, warehouse.report, warehouse.forecast):
        with pytest.raises(distrocast.UserError, match="Run `distrocast build`"):
            call()
    assert warehouse.sql("from ml.bug_forecast").attrs["is_stale"] is True


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.attention(0), "limit is 0"),
        (lambda w: w.bugs("3"), "limit is '3'"),
        (lambda w: w.attention(sort="size"), "Choose from rank, risk, importance, orphan"),
        (lambda w: w.plan(max_per_person=-1), "max_per_person is -1"),
        (lambda w: w.plan(max_per_person=None), "max_per_person is None"),
        (lambda w: w.bugs(name=["a*"]), "name is .* Give text"),
        (lambda w: w.bugs(maintainer=["a", "b"]), "maintainer is .* Give text"),
        (lambda w: w.bugs(maintainer="a", team="b"), "Give one of them"),
        (lambda w: w.bugs(section=["libs", None]), "An item of section is None"),
        (lambda w: w.bugs(packages=[1]), "An item of packages is 1"),
        (lambda w: w.plan(without=[float("nan")]), "An item of without is nan"),
        (lambda w: w.developers(None), "package is None"),
        (lambda w: w.developer(None), "person is None"),
        (lambda w: w.package(3), "package is 3"),
        (lambda w: w.sql(None), "query is None"),
        (lambda w: w.changes("May"), "YYYY-MM-DD"),
        (lambda w: w.changes(top="1 or true"), "top is"),
        (lambda w: w.developers("nonesuch"), "There is no package nonesuch"),
        (lambda w: w.plan(without=["Nonesuch"]), "There is no developer Nonesuch"),
        (lambda w: w.bugs(packages="/nonesuch"), "nonesuch"),
        (lambda w: w.bugs(root="/nonesuch"), "nonesuch"),
        (lambda w: w.build(signal="mail"), "Choose from reports"),
        (lambda w: w.sql("from nowhere"), "nowhere"),
        (lambda w: w.sql("select ?"), "parameter"),
        (lambda w: w.sql("select 1; select 2"), "one query, not 2"),
        (lambda w: w.sql("delete from raw.bugs"), "read-only"),
        (lambda w: distrocast.open(w.path.with_name("absent")).bugs(), "There is no warehouse"),
    ],
)
def test_a_mistake_raises_the_one_error(demo, call, message):
    with pytest.raises(distrocast.UserError, match=message):
        call(distrocast.open(demo.path))


def test_sql_binds_parameters(demo):
    sql = distrocast.open(demo.path).sql
    assert sql("select ? as text", ["'; --"]).to_dict("records") == [{"text": "'; --"}]
    assert sql("select $n + 1 as n, null::int[] as none", {"n": 2}).n.tolist() == [3]


@pytest.mark.parametrize("explain", ["explain analyze", "/* so */ EXPLAIN (analyze, format json)"])
def test_explain_is_no_way_to_write_a_file(demo, tmp_path, explain):
    sql = distrocast.open(demo.path).sql
    assert len(sql(f"{explain} (from raw.releases)")) == 1
    with pytest.raises(distrocast.UserError, match="read-only"):
        sql(f"{explain} copy raw.releases to '{tmp_path / 'copy.csv'}'")
    assert not list(tmp_path.iterdir())


def test_two_warehouses_never_mix_and_outlive_a_chdir(demo, tmp_path, monkeypatch):
    tables = write_files(tmp_path / "in", {"releases.csv": "release,release_date\nr,2020-01-01"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    default, own = distrocast.open(), distrocast.open("own.duckdb")
    monkeypatch.chdir(tables)
    environment = dict(os.environ)
    own.load_tables(tables, complete_until=date(2021, 1, 1))
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda each: len(each.sql("from raw.releases")), [default, own] * 6)
        assert list(counts) == [12, 1] * 6
    assert own.path == tmp_path / "own.duckdb" and own.path.exists()
    assert own.sql("select 1").attrs["is_simulated"] is False
    assert dict(os.environ) == environment


def test_the_steps_write_where_they_are_told(demo, warehouse, tmp_path):
    own = distrocast.open(demo.copy(tmp_path / "own").path)
    assert own.build() is False
    assert own.report() == own.path.with_suffix(".html")
    own.export(tmp_path / "out")
    assert len(pd.read_parquet(tmp_path / "out/ml/bug_forecast.parquet")) == len(own.bugs())
    assert not warehouse.path.exists()


@pytest.mark.trial
def test_from_nothing_to_answers_that_respect_an_opt_out(demo, names, warehouse, tmp_path):
    own, person = distrocast.open(tmp_path / "own.duckdb"), names["PERSON"]
    own.load_demo()
    warehouse.cli("people", "--opt-out", person, "--db", own.path)
    assert own.build() is True
    own.forecast()
    assert own.bugs().equals(distrocast.open(demo.path).bugs())
    for frame in (own.attention(), own.plan(400), own.developers(names["PACKAGE"])):
        assert len(frame) and person not in frame.to_csv()
    assert not warehouse.path.exists()


@pytest.mark.parametrize(
    ("arguments", "also_unwanted"),
    [(["-c", "import distrocast"], {"typer"}), (["-m", "distrocast", "attention"], {"ingest.cli"})],
)
def test_the_import_and_a_look_up_load_nothing_heavy(demo, arguments, also_unwanted):
    lines = demo.python("-X", "importtime", *arguments).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert not imported & {"numpy", "pandas", "pyarrow", "rich.console", "scipy", *also_unwanted}


def test_the_package_says_that_it_is_typed():
    assert Path(distrocast.__file__).with_name("py.typed").exists()

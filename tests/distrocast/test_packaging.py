"""The wheel, and the direction of imports."""

import ast
import os
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import PROJECT, Warehouse

ALLOWED_IMPORTS = {
    "warehouse": set(),
    "ingest": {"warehouse"},
    "ml": {"warehouse"},
    "distrocast": {"ingest", "ml", "warehouse"},
}


@pytest.mark.parametrize("package", ALLOWED_IMPORTS)
def test_imports_run_one_way(package):
    imported = set()
    for path in (PROJECT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported & set(ALLOWED_IMPORTS) - {package} <= ALLOWED_IMPORTS[package]


@pytest.mark.trial
def test_the_wheel_runs_the_demo_anywhere_and_writes_nothing_into_itself(demo, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = set(site.rglob("*"))
    elsewhere.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "DISTROCAST_DB"}
    subprocess.run(
        [sys.executable, "-B", "-m", "distrocast", "run"],
        cwd=elsewhere,
        env=environment | {"PYTHONPATH": str(site), "TZ": "Pacific/Kiritimati"},
        check=True,
    )
    assert set(site.rglob("*")) == installed
    assert [path.name for path in elsewhere.iterdir()] == ["data"]
    assert (site / "warehouse" / "project" / "dbt_project.yml").is_file()
    made = Warehouse(elsewhere / "data" / "distrocast.duckdb")
    for table in ("ml.bug_forecast", "ml.developer_forecast"):
        assert made.rows(f"from {table} order by all") == demo.rows(f"from {table} order by all")

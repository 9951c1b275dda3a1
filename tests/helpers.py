"""Drives a warehouse the way a user does."""

import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

PROJECT = Path(__file__).resolve().parent.parent
REAL_DATA = PROJECT.parent / "shared" / "data"
PARSES_VARIABLE = "DISTROCAST_TEST_PARSES"
# Without the collector, which spends seconds on dbt's many objects.
_DBT = "import gc; gc.disable(); from dbt.cli.main import cli; cli()"

# tests/conftest.py counts such a test among the slow trials, and skips it without the data.
needs_real_data = pytest.mark.real_data


@dataclass
class Warehouse:
    path: Path

    def python(self, *arguments, check=True, cwd=PROJECT, stdin="", database=None):
        result = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ
            | {"DISTROCAST_DB": database or str(self.path), "PYTHONPATH": str(PROJECT)},
            cwd=cwd,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in result.stderr, result.stderr
        if check:
            assert result.returncode == 0, result.stdout + result.stderr
        return result

    def cli(self, *arguments, **options):
        builds = arguments[0] in ("run", "build") and "--help" not in arguments
        with self._sharing_parse("cli", "--paper" in arguments) if builds else nullcontext():
            return self.python("-m", "distrocast", *arguments, **options)

    def error(self, *arguments):
        """The message of a command that must fail."""
        result = self.cli(*arguments, check=False)
        assert result.returncode != 0, result.stdout
        return result.stderr

    def dbt(self, *arguments, project=PROJECT, check=True):
        """Plain dbt on a project."""
        variables = arguments[arguments.index("--vars") + 1] if "--vars" in arguments else "{}"
        with self._sharing_parse(project, variables):
            return self.python(
                *("-c", _DBT, *arguments, "--log-level-file", "none"),
                *("--project-dir", project, "--profiles-dir", project),
                *("--target-path", self.scratch, "--log-path", self.scratch),
                cwd=self.path.parent,
                check=check,
                database=f"./{self.path.name}",
            )

    @property
    def scratch(self):
        return Path(f"{self.path}.dbt")

    @contextmanager
    def _sharing_parse(self, *key):
        """Lends dbt another test's parse of the project, which it checks before it uses it."""
        name = hashlib.md5(repr((self.path.name, key)).encode()).hexdigest()
        shared, own = (
            Path(os.environ[PARSES_VARIABLE], name),
            self.scratch / "partial_parse.msgpack",
        )
        if shared.exists():
            self.scratch.mkdir(parents=True, exist_ok=True)
            shutil.copy(shared, own)
        yield
        if own.exists() and not shared.exists():
            Path(shutil.copy(own, f"{shared}.{os.getpid()}")).replace(shared)

    def build(self, project=PROJECT, variables="{}"):
        """Every model, without the tests that other builds run."""
        options = ("--resource-type", "model", "--resource-type", "seed", "--vars", variables)
        self.dbt("build", *options, project=project)
        return self

    def rows(self, query, *parameters, read_only=True):
        with duckdb.connect() as connection:
            literal = str(self.path).replace("'", "''")
            connection.execute(f"attach '{literal}' as distrocast (read_only {read_only})")
            connection.execute("use distrocast")
            return connection.execute(query, parameters).fetchall()

    def column(self, query, *parameters):
        return [row[0] for row in self.rows(query, *parameters)]

    def value(self, query, *parameters):
        ((value,),) = self.rows(query, *parameters)
        return value

    def copy(self, directory):
        directory.mkdir(exist_ok=True)
        return Warehouse(Path(shutil.copy(self.path, directory)))


def write_files(directory, files):
    """Write {relative path: text or bytes}, and return the directory."""
    for name, content in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def copy_project(directory):
    """A copy of the dbt project that a test may edit."""
    for folder in ("macros", "models", "seeds", "tests/dbt"):
        shutil.copytree(PROJECT / folder, directory / folder)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(PROJECT / name, directory)
    return directory

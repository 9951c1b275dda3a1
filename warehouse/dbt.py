"""Runs dbt on the warehouse."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from pathlib import Path

from warehouse.builds import files_hash, last_build
from warehouse.connection import fetch_value, reading, writing
from warehouse.errors import UserError
from warehouse.locks import InUseError, when_free
from warehouse.paths import DATABASE_VARIABLE, database_path, project_directory
from warehouse.terminal import progress_bar

# Of what Python prints when dbt itself breaks, as on a full disk, this is the part that says why.
_TRACEBACK_END = re.compile(r"^[\w.]+(?:Error|Exception): .*")


class Signal(StrEnum):
    REPORTS = "reports"
    VULNERABILITIES = "vulnerabilities"
    FIXES = "fixes"


_SIGNAL_TABLES = {
    Signal.REPORTS: ("bugs", "udd_bugs"),
    Signal.VULNERABILITIES: ("osv_records",),
    Signal.FIXES: ("changelog_entries", "uploads", "git_commits", "udd_closes"),
}


def build(
    *,
    paper: bool = False,
    as_of: date | None = None,
    signal: Signal | None = None,
    full_refresh: bool = False,
) -> bool:
    """Bring every model up to date and run the data tests. False if there was nothing to do."""
    chosen = {"paper": paper, "as_of": as_of and as_of.isoformat(), "signal": signal}
    variables = {name: value for name, value in chosen.items() if value}
    with reading(patient=True) as connection:
        last = None if full_refresh else last_build(connection)
        if (
            last
            and last.is_undisturbed
            and last.has_all_loads
            and json.loads(last.vars) == variables
            and last.files_hash == files_hash(connection, project_directory())
        ):
            return False

    def attempt() -> None:
        # Waiting here is far cheaper than starting dbt again and again.
        with writing() as connection:
            if signal and not any(
                fetch_value(connection, f"select true from raw.{table} limit 1")
                for table in _SIGNAL_TABLES[signal]
            ):
                raise UserError(f"--signal {signal}: none are loaded. See `distrocast status`.")
        _run_dbt(variables, *(["--full-refresh"] if full_refresh else []))

    # A reader may still get in during the seconds that dbt takes to start.
    when_free(attempt, patient=True)
    return True


def _run_dbt(variables: Mapping[str, object], *options: str) -> None:
    database = database_path()
    project = str(project_directory())
    # Beside the warehouse, because an installed project directory is not ours to write to.
    scratch = f"{database}.dbt"
    command = [
        *(sys.executable, "-P", str(Path(__file__).with_name("dbt_process.py")), "build"),
        *("--project-dir", project, "--profiles-dir", project),
        *("--target-path", scratch, "--log-path", scratch),
        *("--log-level", "none", "--no-use-colors", "--no-write-json"),
        # The compiled SQL is kept anyway, and logging each statement again takes a tenth longer.
        *("--log-level-file", "info"),
        # Unit tests check the SQL, not the user's data.
        *("--exclude-resource-type", "unit_test"),
        # dbt's cached parse holds the project's path, and is dropped only when a var changes.
        *("--vars", json.dumps({"parsed_from": project} | dict(variables))),
        *options,
    ]
    # Settings for the user's other dbt projects, such as DBT_TARGET, do not apply to this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    problems = []
    with (
        progress_bar("Building models", has_even_steps=False) as report,
        subprocess.Popen(
            command,
            # By name alone, so that dbt's cached parse outlives a move to another folder.
            cwd=database.parent,
            env=environment | {DATABASE_VARIABLE: f"./{database.name}", "PYTHONUTF8": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process,
    ):
        for line in process.stdout or ():
            if not line.startswith("{"):
                problems += _TRACEBACK_END.findall(line)
                continue
            event = json.loads(line)
            if "error" in event:
                problems.append(event["error"])
            else:
                report(event["done"], event["total"])
        # Before its standard input is closed, which would stop it short.
        process.wait()
    if process.returncode:
        if conflicts := [problem for problem in problems if "Could not set lock" in problem]:
            raise InUseError(database, conflicts[0])
        raise UserError(
            "\n".join(["The build failed.", *dict.fromkeys(problems), f"Log: {scratch}/dbt.log"])
        )

"""Kills commands at random moments. `python -m tests.warehouse.faults COUNT` does it at length."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.helpers import PARSES_VARIABLE, PROJECT, Warehouse

STEPS = [("ingest", "demo", "--seed", "1"), ("build",), ("forecast",)]


def contents(warehouse, *schemas):
    """A hash of each table, less what differs from one run to the next."""
    tables = warehouse.column(
        """
        select schema_name || '.' || table_name from duckdb_tables()
        where schema_name in ? and table_name not in ('loads', 'runs') order by 1
        """,
        list(schemas),
    )
    hashes = (f"select '{table}', sum(hash(row)) from {table} as row" for table in tables)
    return dict(warehouse.rows(" union all ".join(hashes)))


def kill_after(warehouse, arguments, seconds):
    """Kill the command alone, as `kill -9` would, and wait for any child to let go of the file."""
    with subprocess.Popen(
        [sys.executable, "-m", "distrocast", *arguments],
        cwd=PROJECT,
        env=os.environ
        | {"DISTROCAST_DB": str(warehouse.path), "TMPDIR": str(warehouse.path.parent)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        time.sleep(seconds)
        process.kill()
    time.sleep(0.5)
    return process.returncode != 0


def survive_kills(start, directory, counts, seed=0):
    """Take a warehouse through STEPS, undisturbed and with `counts` kills in each of them."""
    rng, before, killed = random.Random(seed), start, 0
    for step, count in zip(STEPS, counts, strict=True):
        after = before.copy(directory / step[0])
        started = time.monotonic()
        after.cli(*step)
        seconds = time.monotonic() - started
        goal = killed + count
        # A command that ends before its kill is checked too, but does not count.
        while killed < goal:
            victim = before.copy(directory / "victim")
            killed += kill_after(victim, step, rng.uniform(0.1, 1) * seconds)
            seconds *= 0.97
            assert contents(victim, "raw") in (contents(before, "raw"), contents(after, "raw"))
            answer = victim.cli("bugs", check=False)
            if answer.returncode:
                assert "Run `distrocast" in answer.stderr
            else:
                # An answer is only ever given for the data that is loaded.
                whole = start if step[0] == "ingest" else after
                assert contents(victim, "raw") == contents(whole, "raw")
                assert answer.stdout == whole.cli("bugs").stdout
            victim.cli(*step)
            assert contents(victim, "raw", "marts", "ml") == contents(after, "raw", "marts", "ml")
            shutil.rmtree(victim.path.parent)
        before = after
    return killed


if __name__ == "__main__":
    total = int(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        os.environ[PARSES_VARIABLE] = name
        first = Warehouse(Path(name) / "demo.duckdb")
        first.cli("run", "demo")
        counts = (total // 2, total // 4, total - total // 2 - total // 4)
        print(f"Survived {survive_kills(first, Path(name), counts, total)} kills.")

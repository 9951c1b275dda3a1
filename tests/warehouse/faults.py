"""Kills commands and fills their disk. `python -m tests.warehouse.faults` does it at length."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks import simulated
from tests.helpers import PARSES_VARIABLE, PROJECT, Warehouse
from tests.ingest.samples import PACKAGES, publish, stanza
from tests.ingest.standins.udd import Udd, dsn, find_programs, running_server
from tests.warehouse.test_formats import stored_warehouse
from warehouse.commands import run_command

KILL_COUNTS = {
    **{"first load": 6, "git": 9, "osv": 8, "debian": 9, "migration": 8},
    **{"demo": 4, "build": 3, "forecast": 3},
}
_LOCKS = Path("/proc/locks")
# With a mount namespace of its own, this needs no root and leaves no mount behind.
_ON_SMALL_DISK = """
    home=$1 disk=$2 room=$3; shift 3
    mount -t tmpfs tmpfs "$disk" && cp -a "$home/." "$disk" || exit 99
    mount -o remount,size=$(( $(du -sk "$disk" | cut -f1) + room ))k "$disk" || exit 99
    "$@"; status=$?
    rm -r "$home" && cp -a "$disk" "$home" && exit $status
"""


def contents(warehouse, *schemas):
    """A hash of each table, less what differs from one run to the next."""
    hashes = (
        f"select '{table}', sum(hash(row)) from {table} as row"
        for table in _tables(warehouse, schemas)
    )
    return dict(warehouse.rows(" union all ".join(hashes)))


def _tables(warehouse, schemas):
    return warehouse.column(
        """
        select schema_name || '.' || table_name from duckdb_tables()
        where schema_name in ? and table_name not in ('loads', 'runs') order by 1
        """,
        list(schemas),
    )


def loads(warehouse):
    """For each source, the format and a hash of its rows in each table."""
    if not (warehouse.path.exists() and (tables := _tables(warehouse, ["raw"]))):
        return {}
    hashes = " union all ".join(
        f"select load_id, '{table}' as name, sum(hash(row)) as hash from {table} as row group by 1"
        for table in tables
    )
    return dict(
        warehouse.rows(f"""
            select split_part(load_id, '/', 1), list((format_version, name, hash) order by hash)
            from ({hashes}), meta.format group by 1
        """)
    )


class Trial:
    """A command, with the warehouse before it and after an undisturbed run."""

    def __init__(self, before, directory, *arguments):
        self.before, self.directory, self.arguments = before, directory, arguments
        self.after = self._copy("after")
        with self._started(self.after) as process:
            started = time.monotonic()
            assert process.wait() == 0, arguments
        self.seconds = time.monotonic() - started
        self.old, self.new = loads(before), loads(self.after)

    def kill(self, count, rng):
        """As `kill -9` would, to the command alone. Counts what the kills left."""
        outcomes, seconds = Counter(), self.seconds
        while outcomes.total() < count:
            victim = self._copy("victim")
            with self._started(victim) as process:
                time.sleep(rng.random() * seconds)
                process.kill()
            # Any child lets go of the file by then.
            time.sleep(0.5)
            outcome = self._check(victim)
            if process.returncode:
                outcomes[outcome] += 1
            else:
                seconds *= 0.8
            victim.cli(*self.arguments)
            self._check_finished(victim)
        return outcomes

    def fill_disk(self, room_kib=4, growth=4):
        """Runs the command again with ever more room, on what the last run left, until it fits."""
        outcomes, victim, disk = Counter(), self._copy("victim"), self.directory / "disk"
        disk.mkdir()
        while True:
            script = ("sh", "-c", _ON_SMALL_DISK, "sh", victim.path.parent, disk, room_kib)
            command = ("unshare", "--map-root-user", "--mount", *script)
            with self._popen(disk / victim.path.name, *command, stderr=subprocess.PIPE) as process:
                messages = process.stderr.read().decode()
            if not process.returncode:
                self._check_finished(victim)
                return outcomes
            assert process.returncode == 1 and "Traceback" not in messages, messages
            assert "No space left" in messages, messages
            outcomes[self._check(victim)] += 1
            room_kib *= growth

    def _check(self, victim):
        """That it opens, and holds each source's old load or its new one."""
        status = victim.cli("status", check=False)
        assert not status.returncode or (not self.old and "no warehouse" in status.stderr), status
        held = loads(victim)
        for source in {*held, *self.old, *self.new}:
            assert held.get(source) in (self.old.get(source), self.new.get(source)), source
        answer = victim.cli("bugs", check=False)
        if answer.returncode:
            assert "`distrocast " in answer.stderr, answer.stderr
        else:
            # An answer is only ever given for the data that is loaded.
            whole = self.after if held == self.new else self.before
            assert answer.stdout == whole.cli("bugs").stdout
        if self.old == self.new:
            return "refuses to answer" if answer.returncode else "answers"
        return "old" if held == self.old else "new" if held == self.new else "new indices, old UDD"

    def _check_finished(self, victim):
        schemas = ("raw", "marts", "ml")
        assert contents(victim, *schemas) == contents(self.after, *schemas)
        shutil.rmtree(victim.path.parent)

    def _copy(self, name):
        (self.directory / name).mkdir(parents=True)
        copy = Warehouse(self.directory / name / self.before.path.name)
        with suppress(FileNotFoundError):
            shutil.copy(self.before.path, copy.path)
            # dbt's parse of the project, which would take most of a build.
            shutil.copytree(self.before.scratch, copy.scratch)
        return copy

    def _popen(self, database, *prefix, stderr=subprocess.DEVNULL):
        return subprocess.Popen(
            list(map(str, [*prefix, sys.executable, "-m", "distrocast", *self.arguments])),
            cwd=PROJECT,
            env=os.environ | {"DISTROCAST_DB": str(database), "TMPDIR": str(database.parent)},
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )

    @contextmanager
    def _started(self, warehouse):
        """Once it holds the file, where Linux tells. Most of a small load is Python's start."""
        with self._popen(warehouse.path) as process:
            lock = ["WRITE" if self.arguments != ("forecast",) else "READ", str(process.pid)]
            while _LOCKS.exists() and process.poll() is None:
                if any(line.split()[3:5] == lock for line in _LOCKS.read_text().splitlines()):
                    break
                time.sleep(0.002)
            yield process


def demo_trials(demo, directory):
    """From one simulated distribution to the forecast of another."""
    for name, *arguments in (("demo", "--seed", "1"), ("build",), ("forecast",)):
        command = ("ingest", name, *arguments) if arguments else (name,)
        trial = Trial(demo, directory / name, *command)
        yield name, trial
        demo = trial.after


def _source_trials(directory, names):
    def reload(name, first, second):
        before = Warehouse(directory / f"{name}.duckdb")
        before.cli("ingest", name, *first)
        return name, Trial(before, directory / name, "ingest", name, *second)

    history = simulated.write_history(directory / "history", 400, 4000)
    if "first load" in names:
        nothing = Warehouse(directory / "absent.duckdb")
        yield "first load", Trial(nothing, directory / "first", "ingest", "git", history)
    if "git" in names:
        yield reload("git", [history, "--ref", "main~2000"], [history])
    if "osv" in names:
        yield reload(
            "osv", *([simulated.write_osv(directory / f"{n}.zip", 400, n)] for n in (900, 1200))
        )
    if "migration" in names:
        old = stored_warehouse(1, directory)
        yield "migration", Trial(old, directory / "migration", "people", "--opt-out", "Ann Example")
    if "debian" in names:
        with running_server(find_programs()) as port:
            udd, before = Udd(port), Warehouse(directory / "debian.duckdb")
            command = ("ingest", "debian", "--mirror", directory / "mirror", "--udd", dsn(port))
            for count in (300, 400):
                index = "".join(stanza(f"p{number}") for number in range(count)).encode()
                publish(directory / "mirror", "bookworm", {PACKAGES: index}, origin="Debian")
                udd.run(
                    f"truncate bugs, upload_history; {simulated.udd_statements(count, 10 * count)}"
                )
                if not before.path.exists():
                    before.cli(*command)
            yield "debian", Trial(before, directory / "debian", *command)


def _all_trials(directory, names):
    yield from _source_trials(directory, names)
    if {"demo", "build", "forecast"} & set(names):
        demo = Warehouse(directory / "demo.duckdb")
        demo.cli("run", "demo")
        yield from (pair for pair in demo_trials(demo, directory) if pair[0] in names)


def survive(only: str = ",".join(KILL_COUNTS), seed: int = 0):
    """Needs Linux with user namespaces, and PostgreSQL's server for `debian`."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as directory:
        os.environ[PARSES_VARIABLE] = directory
        for name, trial in _all_trials(Path(directory), only.split(",")):
            print(f"{name}, kills: {dict(trial.kill(KILL_COUNTS[name], rng))}", flush=True)
            print(f"{name}, full disks: {dict(trial.fill_disk())}", flush=True)


if __name__ == "__main__":
    run_command(survive)

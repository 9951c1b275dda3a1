"""Times the git source beside bare git, Perceval and PyDriller: python -m benchmarks.git REPO."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from ingest.git.timeline import DAY_SECONDS
from warehouse.commands import run_command
from warehouse.errors import UserError
from warehouse.terminal import print_rows

Timing = tuple[str, float, float, float]
_KIB_PER_GIB = 2**20
_START = """
from datetime import UTC, datetime
from pathlib import Path
clone, since = {clone!r}, datetime.fromtimestamp({since}, UTC)
"""
# Each reads the commits since then, with the names of the files that it changed.
_OURS = """
from ingest.git.changes import read_changes
from ingest.git.commits import read_commits
from ingest.git.repository import open_repository
from ingest.git.trees import recognise_layout
with open_repository(Path(clone)) as repository:
    layout = recognise_layout(repository, "HEAD")
    commits = read_commits(repository, ["HEAD", f"--since={since}"], layout.tickets)
    read_changes(repository, layout, [commit.commit_id for commit in commits])
"""
_PEERS = {
    "Perceval": """
from perceval.backends.core.git import Git
for item in Git(clone, clone).fetch(from_date=since, no_update=True):
    [file["file"] for file in item["data"]["files"]]
""",
    "PyDriller": """
from pydriller import Repository
for commit in Repository(clone, since=since).traverse_commits():
    commit.author, commit.msg, [file.new_path for file in commit.modified_files]
""",
}


def benchmark(
    repo: Path,
    ref: str = "HEAD",
    whole: Annotated[bool, typer.Option(help="Time a first load and a refresh.")] = True,
    peers: Annotated[
        Path | None, typer.Option(help="A Python that has perceval and pydriller installed.")
    ] = None,
    days: Annotated[int, typer.Option(help="How many of the last days the peers read.")] = 45,
    pydriller: Annotated[bool, typer.Option(help="It takes minutes for a year.")] = True,
) -> None:
    """REPO must be one that you trust: plain git is run on it."""
    git = ("git", "-C", str(repo))
    tip_id, seconds = _output(*git, "log", "-1", "--format=%H %ct", ref).split()
    columns = ["step", "seconds", "CPU seconds", "GiB"]
    with TemporaryDirectory(prefix="distrocast-bench-") as scratch:
        if whole:
            print_rows(columns, _time_loads(repo, tip_id, int(seconds) - DAY_SECONDS, scratch))
        if peers:
            names = list(_PEERS) if pydriller else ["Perceval"]
            since = int(seconds) - days * DAY_SECONDS
            print_rows(columns, _time_readers(repo, tip_id, since, peers, names, scratch))


def _time_loads(repo: Path, tip_id: str, day_before: int, scratch: str) -> list[Timing]:
    git = ("git", "-C", str(repo))
    earlier_id = _output(*git, "rev-list", "-1", "--first-parent", f"--before={day_before}", tip_id)
    count = _output(*git, "rev-list", "--count", f"{earlier_id}..{tip_id}")
    ingest = (sys.executable, "-m", "ingest", "git", str(repo), "--db", f"{scratch}/bench.duckdb")
    return [
        # Looking for renames makes git slower, and stops it at a missing object.
        _timed("git log --raw", *git, "log", "--raw", "--no-renames", earlier_id),
        _timed("first load", *ingest, "--ref", earlier_id),
        _timed(f"refresh, {count} commits", *ingest, "--ref", tip_id),
    ]


def _time_readers(
    repo: Path, tip_id: str, since: int, peers: Path, names: list[str], scratch: str
) -> list[Timing]:
    """On a clone with one branch, as Perceval reads all of them and PyDriller writes its config."""
    clone = f"{scratch}/clone.git"
    _output("git", "init", "--bare", "--initial-branch=only", clone)
    objects = _output(
        "git", "-C", str(repo), "rev-parse", "--path-format=absolute", "--git-path", "objects"
    )
    Path(clone, "objects/info/alternates").write_text(objects, encoding="utf-8")
    _output("git", "-C", clone, "update-ref", "HEAD", tip_id)
    count = int(_output("git", "-C", clone, "rev-list", "--count", f"--since={since}", "HEAD"))
    start = _START.format(clone=clone, since=since)
    scripts = [("distrocast", sys.executable, _OURS)]
    scripts += [(name, str(peers), _PEERS[name]) for name in names]
    return [
        _timed(f"{name}, {count:,} commits", python, "-c", start + script)
        for name, python, script in scripts
    ]


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def _timed(step: str, *command: str) -> Timing:
    """CPU time includes the processes that the command starts."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise UserError(f"{step}: {messages.decode(errors='replace')}")
    seconds = time.perf_counter() - started
    return step, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _KIB_PER_GIB


if __name__ == "__main__":
    run_command(benchmark)

"""A real history: its load beside git's own log, a night's refresh, and other readers of git."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.checkouts import OURS
from benchmarks.measure import output_of, timed_process, total
from benchmarks.rows import print_row
from ingest.git.timeline import DAY_SECONDS
from warehouse.errors import UserError

# The other readers take minutes for a year, and stop at a missing object.
_PEER_DAYS = 45
_START = """
from datetime import UTC, datetime
from pathlib import Path
clone, since = {clone!r}, datetime.fromtimestamp({since}, UTC)
"""
# Each reads the commits since then, with the names of the files that it changed.
_OURS = """
from types import SimpleNamespace
from ingest.git.changes import comparing
from ingest.git.commits import read_commits
from ingest.git.repository import open_repository
from ingest.git.trees import recognise_layout
with open_repository(Path(clone)) as repository:
    layout = recognise_layout(repository, "HEAD")
    commits = read_commits(repository, ["HEAD", f"--since={since}"], layout.tickets)
    with comparing(repository, layout, [commit.commit_id for commit in commits]) as land:
        land(SimpleNamespace(add_rows=lambda table, rows: None))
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


@dataclass(frozen=True)
class History:
    """Plain git is run on it, so it must be one that you trust. It is only read."""

    name: str
    path: Path
    ref: str

    def tip(self) -> tuple[str, int]:
        """Its id and time."""
        tip_id, seconds = self.git("log", "-1", "--format=%H %ct", self.ref).split()
        return tip_id, int(seconds)

    def git(self, *arguments: object) -> str:
        return output_of("git", "-C", self.path, *arguments)

    def borrow(self, scratch: Path, commit_id: str) -> Path:
        """A clone with one branch, which shares the objects and has no files checked out."""
        clone = Path(mkdtemp(dir=scratch))
        output_of("git", "init", "--initial-branch=only", clone)
        objects = self.git("rev-parse", "--path-format=absolute", "--git-path", "objects")
        (clone / ".git/objects/info/alternates").write_text(objects, encoding="utf-8")
        output_of("git", "-C", clone, "update-ref", "HEAD", commit_id)
        return clone


def time_load(history: History, scratch: Path) -> None:
    clone = history.borrow(scratch, history.tip()[0])
    # Looking for renames makes git slower, and stops it at a missing object.
    theirs = timed_process(["git", "-C", clone, "log", "--raw", "--no-renames"])
    ours = OURS.run(Path(mkdtemp(dir=scratch), "bench.duckdb"), "ingest", "git", clone)
    print_row(history.name, "ingest git", ours, "git log --raw", theirs, "we read the recipes too")


def time_night(history: History, scratch: Path) -> None:
    """The first run ends a day before the tip, and the night pulls the rest."""
    tip_id, seconds = history.tip()
    before = f"--before={seconds - DAY_SECONDS}"
    earlier_id = history.git("rev-list", "-1", "--first-parent", before, tip_id)
    origin, clone = history.borrow(scratch, tip_id), history.borrow(scratch, earlier_id)
    output_of("git", "-C", clone, "read-tree", "HEAD")
    # It goes on past a file whose object the copy lacks, and fails only at the end.
    with suppress(UserError):
        output_of("git", "-C", clone, "checkout-index", "--all", "--index")
    database = Path(mkdtemp(dir=scratch), "bench.duckdb")
    first = OURS.run(database, "run", "git", clone)
    print_row(history.name, "run git, the first time", first)
    pull = ["git", "-C", clone, "-c", "maintenance.auto=false", "pull", "--ff-only", origin]
    night = total([timed_process(pull), OURS.run(database, "run", "git", clone)])
    remark = f"{history.git('rev-list', '--count', f'{earlier_id}..{tip_id}')} new commits"
    print_row(history.name, "a night, from pull to report", night, "the first run", first, remark)


def race_readers(history: History, scratch: Path, python: Path) -> None:
    """On a clone of its own, as Perceval reads all branches and PyDriller writes the config."""
    tip_id, seconds = history.tip()
    since = seconds - _PEER_DAYS * DAY_SECONDS
    clone = history.borrow(scratch, tip_id) / ".git"
    output_of("git", "-C", clone, "config", "core.bare", "true")
    count = int(history.git("rev-list", "--count", f"--since={since}", tip_id))
    start = _START.format(clone=str(clone), since=since)
    ours = timed_process([sys.executable, "-c", start + _OURS], OURS.directory)
    for name, script in _PEERS.items():
        theirs = timed_process([python, "-c", start + script])
        print_row(history.name, f"Reading {count:,} commits", ours, name, theirs)

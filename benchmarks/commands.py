"""Each command, from a simulated distribution's files to the answers."""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measure import apart, timed_command
from ingest.simulation.scales import Scale
from warehouse.connection import fetch_value, reading

Timing = tuple[str, float, float]


def time_commands(directory: Path, scale: Scale, seed: int, *, evaluate: bool) -> Iterator[Timing]:
    """Each command's name, seconds and GiB. The warehouse is left built."""
    written = apart("ingest.simulation.write:write_distribution", directory, scale, seed)
    indices = ("--releases", ",".join(written.releases), "--components", "main,universe")
    first_run = []
    for name, arguments in {
        "ingest archive": ("--mirror", directory / "archive", *indices),
        "ingest changelogs": ("--url", directory / "changelogs"),
        "ingest launchpad": ("--url", directory / "launchpad"),
        "build": (),
        "forecast": (),
        "report": (),
    }.items():
        first_run.append(timed_command(*name.split(), *arguments))
        yield name, *first_run[-1]
    yield "from files to report", sum(s for s, _ in first_run), max(gib for _, gib in first_run)
    yield "build, with nothing new", *timed_command("build")
    yield "export", *timed_command("export", directory / "export")
    yield from _time_lookups()
    if scale is not Scale.TEN_TIMES:
        yield from _time_refreshes(directory)
        if evaluate:
            yield "evaluate", *timed_command("evaluate")


def _time_lookups() -> Iterator[Timing]:
    with reading() as connection:
        query = "select arg_max(package, dependent_count) from reports.rpt_packages"
        hub = fetch_value(connection, query)
    lookups = {"developers": (hub,), "package": (hub,), "attention": (), "bugs": (), "status": ()}
    for name, arguments in (lookups | {"--help": ()}).items():
        yield name, *min(timed_command(name, *arguments) for _ in range(3))


def _time_refreshes(directory: Path) -> Iterator[Timing]:
    """Steps back to before the last release, and lets the bugs since then arrive in two parts."""
    with reading() as connection:
        last_release = fetch_value(connection, "select max(release_date) from raw.releases")
    pages, week = directory / "launchpad", timedelta(weeks=1)
    timed_command("run", "launchpad", "--url", _pages_before(last_release - week, pages))
    closing = _pages_before(last_release + week, pages)
    yield "refresh that closes a window", *timed_command("run", "launchpad", "--url", closing)
    yield "refresh within a window", *timed_command("run", "launchpad", "--url", pages)


def _pages_before(day: date, pages: Path) -> Path:
    """A directory of the pages as they would have been on that day."""
    directory = pages.with_name(f"launchpad-{day}")
    directory.mkdir()
    for path in sorted(pages.iterdir()):
        page = json.loads(path.read_bytes())
        kept = [task for task in page["entries"] if task["date_created"] < day.isoformat()]
        is_last = len(kept) < len(page["entries"])
        if is_last:
            page |= {"entries": kept, "next_collection_link": None}
        (directory / path.name).write_text(json.dumps(page), encoding="utf-8")
        if is_last:
            break
    return directory

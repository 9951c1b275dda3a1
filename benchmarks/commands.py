"""Each command, from a simulated distribution's files to the answers."""

from collections.abc import Iterator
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
    if evaluate and scale is not Scale.TEN_TIMES:
        yield "evaluate", *timed_command("evaluate")


def _time_lookups() -> Iterator[Timing]:
    with reading() as connection:
        query = "select arg_max(package, dependent_count) from reports.rpt_packages"
        hub = fetch_value(connection, query)
    lookups = {"developers": (hub,), "package": (hub,)}
    plain = dict.fromkeys(["attention", "plan", "bugs", "status", "--help"], ())
    for name, arguments in (lookups | plain).items():
        yield name, *min(timed_command(name, *arguments) for _ in range(3))

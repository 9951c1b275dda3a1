"""Each command, from a simulated distribution's files to the answers."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import timed_command
from ingest.simulation.scales import Scale
from ingest.simulation.write import write_distribution
from warehouse.connection import fetch_value, reading


def time_commands(
    directory: Path, scale: Scale, seed: int, *, evaluate: bool
) -> Iterator[tuple[str, float, float]]:
    """Each command's name, seconds and GiB. The warehouse is left built."""
    releases = ",".join(write_distribution(directory, scale, seed).releases)
    indices = ("--releases", releases, "--components", "main,universe")
    steps: dict[str, tuple[object, ...]] = {
        "ingest archive": ("--mirror", directory / "archive", *indices),
        "ingest changelogs": ("--url", directory / "changelogs"),
        "ingest launchpad": ("--url", directory / "launchpad"),
        "build": (),
        "forecast": (),
        "report": (),
        **({"evaluate": ()} if evaluate else {}),
        "export": (directory / "export",),
    }
    for name, arguments in steps.items():
        yield name, *timed_command(*name.split(), *arguments)
    with reading() as connection:
        query = "select arg_max(package, dependent_count) from reports.rpt_packages"
        hub = fetch_value(connection, query)
    lookups = {"developers": (hub,), "package": (hub,), "attention": (), "bugs": (), "status": ()}
    for name, arguments in (lookups | {"--help": ()}).items():
        yield name, *min(timed_command(name, *arguments) for _ in range(3))

"""The entry point: simulates a distribution and writes all of it to a directory."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from numpy.random import default_rng

from ingest.simulation.scales import Scale
from ingest.simulation.timeline import release_name
from ingest.simulation.world import simulate
from ingest.simulation.write_archive import write_release
from ingest.simulation.write_changelogs import write_changelogs
from ingest.simulation.write_launchpad import write_pages


@dataclass(frozen=True)
class Written:
    releases: list[str]
    complete_until: date  # Exclusive, in UTC: no upload or bug is later, none earlier is missing.


def write_distribution(
    directory: Path,
    scale: Scale,
    seed: int,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Written:
    """Write `archive/`, `changelogs/` and `launchpad/`; the same seed gives the same bytes.

    Raises FileExistsError if one of them exists, since leftovers would mix with the new files.
    """
    folders = [directory / name for name in ("archive", "changelogs", "launchpad")]
    for folder in folders:
        if folder.exists():
            raise FileExistsError(f"{folder} already exists; simulate into an empty directory")
    archive, changelogs, launchpad = folders

    releases = scale.sizes.releases
    steps = releases + 3  # Also the simulation itself, the changelogs and the bugs.
    on_progress(0, steps)
    rng = default_rng(seed)
    world = simulate(rng, scale.sizes)
    on_progress(1, steps)
    for release in range(releases):
        write_release(archive, world, release)
        on_progress(2 + release, steps)
    write_changelogs(changelogs, world, rng)
    on_progress(steps - 1, steps)
    write_pages(launchpad, world, rng)
    on_progress(steps, steps)
    return Written(list(map(release_name, range(releases))), world.timeline.complete_until)

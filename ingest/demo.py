"""Lands a simulated distribution, through the same readers as real data."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ingest.archive import land_suite
from ingest.changelogs.files import land_pool
from ingest.landing import Landing, Origin
from ingest.launchpad.pages import land_pages, saved_pages
from ingest.simulation.scales import Scale
from ingest.simulation.write import write_distribution
from ingest.suites import read_suite
from warehouse.terminal import progress_bar


def ingest_demo(landing: Landing, scale: Scale, seed: int) -> None:
    origin = Origin("demo", f"scale {scale}, seed {seed}", is_simulated=True)
    with TemporaryDirectory(prefix="distrocast-demo-") as name:
        directory = Path(name)
        with landing.load(origin, directory) as load:
            with progress_bar("Simulating a distribution") as report:
                written = write_distribution(directory, scale, seed, report)
            with progress_bar("Reading indices") as report:
                for done, release in enumerate(written.releases):
                    report(done, len(written.releases))
                    suite = read_suite(directory / "archive", release)
                    land_suite(load, suite, suite.components, "amd64")
            land_pool(load, directory / "changelogs")
            land_pages(load, saved_pages(directory / "launchpad"))
            for subject in ("uploads", "bugs"):
                load.cover(subject, None, written.complete_until)

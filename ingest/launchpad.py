"""Lands bug tasks from saved Launchpad pages."""

from pathlib import Path

from ingest.files import read_unpacked
from ingest.formats.launchpad import read_tasks
from ingest.landing import Load
from warehouse.terminal import progress_bar


def land_pages(load: Load, directory: Path) -> None:
    paths = sorted(directory.glob("*.json"))
    with progress_bar("Reading bugs") as report:
        for done, path in enumerate(paths):
            report(done, len(paths))
            content = read_unpacked(path)
            name = load.record_file(path, content)
            tasks = enumerate(read_tasks(content, path), start=1)
            load.add_rows("bugs", [(name, position, *task) for position, task in tasks])

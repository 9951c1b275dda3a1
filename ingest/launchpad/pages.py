"""Lands bug tasks from files that hold Launchpad's pages."""

from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl

from ingest.files import read_unpacked
from ingest.formats.launchpad import read_page
from ingest.landing import Load
from warehouse.errors import UserError
from warehouse.terminal import progress_bar


def saved_pages(directory: Path) -> list[Path]:
    return sorted([*directory.glob("*.json"), *directory.glob("*.json.gz")])


def land_pages(load: Load, paths: list[Path]) -> int:
    """Returns the number of tasks. A search must have all its pages."""
    task_count = 0
    # By offset, how many more pages link to it than start at it.
    unmet: Counter[str] = Counter()
    witnesses: dict[str, Path] = {}
    with progress_bar("Reading bugs") as report:
        for done, path in enumerate(paths):
            report(done, len(paths))
            content = read_unpacked(path)
            name = load.record_file(path, content)
            page = read_page(content, path)
            tasks = enumerate(page.tasks, start=1)
            load.add_rows("bugs", [(name, position, *task) for position, task in tasks])
            task_count += len(page.tasks)
            if page.next_link:
                offset = dict(parse_qsl(page.next_link.partition("?")[2])).get("ws.start", "")
                unmet[offset] += 1
                witnesses[offset] = path
            if page.start:
                unmet[str(page.start)] -= 1
                witnesses[str(page.start)] = path
    for offset, count in unmet.items():
        if count:
            raise UserError(
                f"{witnesses[offset]}: the page {'after' if count > 0 else 'before'} it is "
                "missing, or another is there twice. Bugs would be miscounted, so none is loaded."
            )
    return task_count

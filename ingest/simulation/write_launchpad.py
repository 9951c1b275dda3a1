"""Writes the bug tasks as pages of Launchpad's `searchTasks`."""

import json
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import NONE, draw
from ingest.simulation.world import World

PAGE_SIZE = 300
API = "https://api.launchpad.example.org/devel"
WEB = "https://bugs.launchpad.example.org"
STATUSES = {
    "New": 0.28,
    "Fix Released": 0.16,
    "Invalid": 0.18,
    "Confirmed": 0.14,
    "Expired": 0.09,
    "Triaged": 0.06,
    "Incomplete": 0.04,
    "Won't Fix": 0.04,
    "In Progress": 0.01,
}
IMPORTANCES = {
    "Undecided": 0.55,
    "Medium": 0.17,
    "Low": 0.13,
    "High": 0.09,
    "Wishlist": 0.045,
    "Critical": 0.015,
}
SYMPTOMS = ("crashes at start", "fails to upgrade", "hangs on exit", "ignores its settings")


def write_pages(directory: Path, world: World, rng: Generator) -> None:
    directory.mkdir(parents=True)
    tasks, total = world.tasks, len(world.tasks)
    for number, start in enumerate(range(0, total, PAGE_SIZE), start=1):
        stop = min(start + PAGE_SIZE, total)
        bug, package, time = (part[start:stop] for part in (tasks.bug, tasks.package, tasks.time))
        sources = [None if index == NONE else world.packages.names[index] for index in package]
        statuses, importances = (
            _labels(rng, STATUSES, len(bug)),
            _labels(rng, IMPORTANCES, len(bug)),
        )
        entries = list(map(_entry, bug.tolist(), sources, time.tolist(), statuses, importances))
        page: dict[str, object] = {"start": start, "total_size": total, "entries": entries}
        if start:
            page["prev_collection_link"] = _page_link(start - PAGE_SIZE)
        if stop < total:
            page["next_collection_link"] = _page_link(stop)
        (directory / f"page-{number:06d}.json").write_bytes(json.dumps(page).encode())


def _labels(rng: Generator, weights: dict[str, float], count: int) -> list[str]:
    labels: list[str] = np.take(list(weights), draw(rng, list(weights.values()), count)).tolist()
    return labels


def _entry(bug: int, source: str | None, time: int, status: str, importance: str) -> dict[str, str]:
    target = f"ubuntu/+source/{source}" if source else "ubuntu"
    target_name = f"{source} (Ubuntu)" if source else "ubuntu"
    return {
        "self_link": f"{API}/{target}/+bug/{bug}",
        "web_link": f"{WEB}/{target}/+bug/{bug}",
        "bug_link": f"{API}/bugs/{bug}",
        "target_link": f"{API}/{target}",
        "bug_target_name": target_name,
        "title": f'Bug #{bug} in {target_name}: "Simulated: {SYMPTOMS[bug % len(SYMPTOMS)]}"',
        "status": status,
        "importance": importance,
        "date_created": datetime.fromtimestamp(time, UTC).isoformat(),
    }


def _page_link(start: int) -> str:
    return f"{API}/ubuntu?ws.op=searchTasks&ws.size={PAGE_SIZE}&memo={start}&ws.start={start}"

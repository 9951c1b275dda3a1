"""The cache of Launchpad's answers: a folder for each pass, a file for each whole window.

A pass lists the tasks that were created in some span. A refresh is a pass that lists only those
of bugs that changed. The names say all that is known, so no index can disagree with the files.
"""

import json
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from ingest.cache import store_packed
from ingest.launchpad.spans import Span, gaps
from warehouse.errors import UserError

_STARTED = "%Y%m%dT%H%M%S.%f"
_BOUND = "%Y%m%dT%H%M%S"
_SUFFIX = ".json.gz"


@dataclass
class Pass:
    directory: Path
    started_at: datetime
    is_refresh: bool
    windows: dict[Span, Path] = field(default_factory=dict)

    def keep(self, window: Span, entries: list[dict[str, Any]]) -> None:
        folder = f"{self.started_at:{_STARTED}}-{'changed' if self.is_refresh else 'created'}"
        name = f"{window.since:{_BOUND}}-{window.until:{_BOUND}}{_SUFFIX}"
        path = self.directory / folder / name
        store_packed(path, json.dumps({"entries": entries}).encode())
        self.windows[window] = path


def read_passes(directory: Path) -> list[Pass]:
    """Oldest first."""
    passes: dict[Path, Pass] = {}
    for kind in ("created", "changed"):
        for path in sorted(directory.glob(f"*-{kind}/*{_SUFFIX}")):
            try:
                started_at = datetime.strptime(path.parent.name, f"{_STARTED}-{kind}")
                since, until = path.name.removesuffix(_SUFFIX).split("-")
                window = Span(datetime.strptime(since, _BOUND), datetime.strptime(until, _BOUND))
            except ValueError as error:
                raise UserError(f"{path} is not named as a window is. Move it away.") from error
            found = passes.setdefault(path.parent, Pass(directory, started_at, kind == "changed"))
            found.windows[window] = path
    return sorted(passes.values(), key=lambda found: found.started_at)


def full_windows(passes: list[Pass]) -> list[Span]:
    """The spans in which every task was listed."""
    return [window for found in passes if not found.is_refresh for window in found.windows]


def refresh_gaps(refresh: Pass, passes: list[Pass]) -> list[Span]:
    """What a refresh has yet to list, from the first window before it up to its own start."""
    earlier = full_windows([found for found in passes if found.started_at < refresh.started_at])
    if not earlier:
        return []
    wanted = Span(min(earlier).since, refresh.started_at.replace(microsecond=0))
    return gaps(wanted, refresh.windows)


def usable_passes(passes: list[Pass]) -> list[Pass]:
    """Half a refresh may hold half of a bug's tasks, and the others would seem to be deleted."""
    return [found for found in passes if not (found.is_refresh and refresh_gaps(found, passes))]

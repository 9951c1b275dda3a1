"""Reads a page of Launchpad's searchTasks."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.errors import UserError

_PACKAGE_TARGET = re.compile(r"(\S+) \(.+\)")


class Task(NamedTuple):
    """In the column order of raw.bugs."""

    bug_id: str
    package: str | None
    created_at: datetime
    importance: str | None
    status: str | None
    title: str | None
    url: str | None


def read_tasks(content: bytes, path: Path) -> list[Task]:
    tasks: list[Task] = []
    try:
        for entry in json.loads(content)["entries"]:
            tasks.append(_task(entry))
    except KeyError as error:
        raise UserError(f"{path}, entry {len(tasks) + 1}: no {error} field") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise UserError(f"{path}, entry {len(tasks) + 1}: not a bug task: {error}") from error
    return tasks


def _task(entry: dict[str, Any]) -> Task:
    target = _PACKAGE_TARGET.fullmatch(entry["bug_target_name"])
    created_at = datetime.fromisoformat(entry["date_created"])
    if created_at.tzinfo is None:
        raise ValueError("date_created has no time zone")
    return Task(
        entry["bug_link"].rpartition("/")[2],
        target[1] if target else None,
        created_at.astimezone(UTC).replace(tzinfo=None),
        entry.get("importance"),
        entry.get("status"),
        entry.get("title"),
        entry.get("web_link"),
    )

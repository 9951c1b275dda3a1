"""Reads a page of Launchpad's searchTasks."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.errors import UserError

_PACKAGE_TARGET = re.compile(r"(\S+)\s\(.+\)")
_BUG_LINK = re.compile(r"/bugs/(\d+)$")
_OPTIONAL_FIELDS = ("importance", "status", "title", "web_link")


class Task(NamedTuple):
    """In the column order of raw.bugs."""

    bug_id: str
    package: str | None
    created_at: datetime
    importance: str | None
    status: str | None
    title: str | None
    url: str | None


class Page(NamedTuple):
    start: int
    next_link: str | None
    # As the server sent them, and as they are read.
    entries: list[dict[str, Any]]
    tasks: list[Task]


def read_page(content: bytes, path: Path | str) -> Page:
    try:
        page = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: not JSON: {error}") from error
    if not isinstance(page, dict) or not isinstance(page.get("entries"), list):
        raise UserError(f"{path}: not a page of bug tasks: it has no `entries` list")
    tasks: list[Task] = []
    try:
        for entry in page["entries"]:
            tasks.append(_task(entry))
    except KeyError as error:
        raise UserError(f"{path}, entry {len(tasks) + 1}: no {error} field") from error
    except (ValueError, TypeError, OverflowError) as error:
        raise UserError(f"{path}, entry {len(tasks) + 1}: not a bug task: {error}") from error
    start, next_link = page.get("start", 0), page.get("next_collection_link")
    if not isinstance(start, int) or not isinstance(next_link, (str, type(None))):
        raise UserError(f"{path}: `start` is not a number, or `next_collection_link` not text")
    return Page(start, next_link, page["entries"], tasks)


def _task(entry: dict[str, Any]) -> Task:
    for name in ("bug_link", "bug_target_name", "date_created"):
        if not isinstance(entry[name], str):
            raise TypeError(f"{name} is not text")
    for name in _OPTIONAL_FIELDS:
        if not isinstance(entry.get(name), (str, type(None))):
            raise TypeError(f"{name} is not text")
    bug = _BUG_LINK.search(entry["bug_link"])
    if bug is None:
        raise ValueError("bug_link does not end in /bugs/<number>")
    target = _PACKAGE_TARGET.fullmatch(entry["bug_target_name"])
    created_at = datetime.fromisoformat(entry["date_created"])
    if created_at.tzinfo is None:
        raise ValueError("date_created has no time zone")
    return Task(
        bug[1],
        _storable(target[1] if target else None),
        created_at.astimezone(UTC).replace(tzinfo=None),
        *(_storable(entry.get(name)) for name in _OPTIONAL_FIELDS),
    )


def _storable(text: str | None) -> str | None:
    """JSON can hold half of a surrogate pair, as in a title that was cut short. UTF-8 cannot."""
    return text and text.encode(errors="replace").decode()

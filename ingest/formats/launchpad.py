"""Reads a page of Launchpad's searchTasks."""

import json
import re
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.errors import UserError

_PACKAGE_TARGET = re.compile(r"(\S+)\s\(.+\)")
_REQUIRED_FIELDS = ("bug_link", "bug_target_name", "date_created")
_REQUIRED_VALUES = itemgetter(*_REQUIRED_FIELDS)
_OPTIONAL_FIELDS = ("importance", "status", "title", "web_link")
_EPOCH, _UTC_EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)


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
    link, target, created = required = _REQUIRED_VALUES(entry)
    optional = list(map(entry.get, _OPTIONAL_FIELDS))
    if not _are_plain((*required, *optional)):
        for name in _REQUIRED_FIELDS + _OPTIONAL_FIELDS:
            if not isinstance(entry.get(name), str if name in _REQUIRED_FIELDS else str | None):
                raise TypeError(f"{name} is not text")
        target, *optional = map(_storable, (target, *optional))
    before, _, bug_id = link.rpartition("/")
    if not (before.endswith("/bugs") and bug_id.isdecimal()):
        raise ValueError("bug_link does not end in /bugs/<number>")
    package = _PACKAGE_TARGET.fullmatch(target)
    created_at = datetime.fromisoformat(created)
    if created_at.tzinfo is None:
        raise ValueError("date_created has no time zone")
    utc_time = _EPOCH + (created_at - _UTC_EPOCH)
    return Task(bug_id, package[1] if package else None, utc_time, *optional)


def _are_plain(values: tuple[Any, ...]) -> bool:
    """Whether all are ASCII text, as in nearly every task, and so need no closer look."""
    try:
        return "".join(values).isascii()
    except TypeError:
        return False


def _storable(text: Any) -> Any:
    """JSON can hold half of a surrogate pair, as in a title that was cut short. UTF-8 cannot."""
    return text and text.encode(errors="replace").decode()

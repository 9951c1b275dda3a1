"""Launchpad's API, with the defaults and refusals of the real one."""

import json
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from tests.ingest.standins.server import NOT_FOUND, SLOW_QUERY, Answer

OPEN = {"New", "Incomplete", "Confirmed", "Triaged", "In Progress", "Deferred", "Fix Committed"}
CLOSED = {"Opinion", "Invalid", "Won't Fix", "Expired", "Fix Released", "Does Not Exist"}
SORT_KEYS = {"datecreated": "created_at", "id": "bug", "task": "number"}


@dataclass
class Task:
    number: int
    bug: int
    target: str
    created_at: datetime
    status: str = "New"
    importance: str = "Undecided"
    web_link: str | None = None
    is_duplicate: bool = False
    is_hidden: bool = False

    def entry(self):
        return {
            "bug_link": f"https://example.org/devel/bugs/{self.bug}",
            "bug_target_name": self.target,
            "date_created": self.created_at.isoformat(),
            "web_link": self.web_link,
            "status": self.status,
            "importance": self.importance,
        }


@dataclass
class Launchpad:
    tasks: list = field(default_factory=list)
    # By (source, version). None is a publication that has no changelog.
    changelogs: dict = field(default_factory=dict)
    modified_at: dict = field(default_factory=dict)
    # A search that matches more times out.
    max_matches: int = 10**9
    max_sort_keys: int = 9
    rng: random.Random = field(default_factory=lambda: random.Random(0))

    def add(self, bug, package, created_at, **facts):
        created_at = datetime.fromisoformat(str(created_at)).replace(tzinfo=UTC)
        self.tasks.append(Task(len(self.tasks), bug, f"{package} (Ubuntu)", created_at, **facts))
        return self.tasks[-1]

    def add_pages(self, directory):
        for path in sorted(directory.glob("*.json")):
            for entry in json.loads(path.read_bytes())["entries"]:
                bug = int(entry["bug_link"].rpartition("/")[2])
                facts = {name: entry[name] for name in ("status", "importance", "web_link")}
                task = self.add(bug, "", entry["date_created"], is_duplicate=bug % 7 == 0, **facts)
                task.target = entry["bug_target_name"]

    def touch(self, bug):
        self.modified_at[bug] = datetime.now(UTC)

    def __call__(self, request):
        query = request.query
        versions = list(self.changelogs)
        match request.path.split("/")[1:], query.get("ws.op"):
            case ["devel", "ubuntu"], ["searchTasks"]:
                try:
                    return self._search(request)
                except (ValueError, KeyError) as error:
                    return Answer(400, str(error).encode())
            case ["devel", "ubuntu", "+archive", "primary"], ["getPublishedSources"]:
                is_exact = query.get("exact_match") == ["true"]
                name, version = (_text(*query[key]) for key in ("source_name", "version"))
                entries = [
                    {"self_link": f"{request.origin}/devel/+sourcepub/{number}"}
                    for number, key in enumerate(versions)
                    if key[1] == version and (key[0] == name if is_exact else name in key[0])
                ]
                return _json({"start": 0, "total_size": len(entries), "entries": entries})
            case ["devel", "+sourcepub", number], ["changelogUrl"]:
                has_file = self.changelogs[versions[int(number)]]
                return _json(f"{request.origin}/+files/{number}" if has_file else None)
            case ["+files", number], None:
                return Answer(302, headers=(("Location", f"/librarian/{number}"),))
            case ["librarian", number], None:
                return Answer(200, self.changelogs[versions[int(number)]].encode())
        return NOT_FOUND

    def _search(self, request):
        query = request.query
        size, start = (int(query.get(*item)[0]) for item in (("ws.size", [50]), ("ws.start", [0])))
        if size > 300:
            raise ValueError('Maximum for "ws.size" parameter is 300.')
        matches = self._matches(query)
        if len(matches) > self.max_matches:
            return SLOW_QUERY
        # Rows that the order leaves tied come differently every time.
        self.rng.shuffle(matches)
        keys = [SORT_KEYS[name] for name in query.get("order_by", [])][: self.max_sort_keys]
        matches.sort(key=lambda task: [getattr(task, key) for key in keys])
        # Hidden tasks go after the slicing, which leaves a short page.
        entries = [task.entry() for task in matches[start : start + size] if not task.is_hidden]
        page = {"start": start, "entries": entries}
        link = f"{request.origin}{request.path}?"
        if start + size < len(matches):
            onward = {"memo": start + size, "ws.start": start + size}
            page["next_collection_link"] = link + urlencode(query | onward, doseq=True)
            page["total_size_link"] = link + urlencode(query | {"ws.show": "total_size"}, True)
        else:
            page["total_size"] = len(matches)
        return _json(page)

    def _matches(self, query):
        statuses = set(query.get("status", OPEN))
        if not statuses <= OPEN | CLOSED:
            raise ValueError(f"status: Acceptable values are: {sorted(OPEN | CLOSED)}")
        since = _time(query, "created_since", datetime.min)
        before = _time(query, "created_before", datetime.max)
        modified = _time(query, "modified_since", datetime.min)
        has_duplicates = query.get("omit_duplicates") == ["false"]
        return [
            task
            for task in self.tasks
            if since < task.created_at < before
            and task.status in statuses
            and self.modified_at.get(task.bug, task.created_at) > modified
            and (has_duplicates or not task.is_duplicate)
        ]


def _text(parameter):
    """Launchpad decodes a parameter as JSON if it can, and then makes text of the value."""
    try:
        return str(json.loads(parameter))
    except ValueError:
        return parameter


def _time(query, name, default):
    if name not in query:
        return default.replace(tzinfo=UTC)
    moment = datetime.fromisoformat(query[name][0])
    if moment.utcoffset() != timedelta(0):
        raise ValueError(f"{name}: Time not in UTC.")
    return moment


def _json(value):
    return Answer(200, json.dumps(value).encode(), (("Content-Type", "application/json"),))

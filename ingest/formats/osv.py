"""Reads vulnerability records in OSV's format."""

import json
from datetime import UTC, datetime
from typing import Any, NamedTuple


class Record(NamedTuple):
    """In the column order of raw.osv_records, and then the time of its last change."""

    record_id: str
    alias_ids: list[str]
    upstream_ids: list[str]
    related_ids: list[str]
    published_at: datetime | None
    is_withdrawn: bool
    severity: str | None
    packages: list[str]
    ecosystems: list[str]
    modified_at: datetime | None


def read_entries(content: bytes) -> list[Any]:
    """One record, a list of them, or an answer of OSV's API. ValueError if it is not JSON."""
    try:
        value = json.loads(content)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if isinstance(value, dict) and "id" not in value:
        value = value.get("vulns", value)
    return value if isinstance(value, list) else [value]


def read_record(entry: Any) -> Record:
    """ValueError if it is no record. An odd optional field is read as absent."""
    if not (record_id := _text(_field(entry, "id"))):
        raise ValueError("it has no `id`")
    affected = _items(entry.get("affected"))
    packages = [_field(item, "package") for item in affected]
    ecosystems = _texts([_field(package, "ecosystem") for package in packages])
    return Record(
        record_id,
        _texts(entry.get("aliases")),
        _texts(entry.get("upstream")),
        _texts(entry.get("related")),
        _time(entry.get("published")),
        bool(entry.get("withdrawn")),
        _severity(entry, affected),
        _texts([_field(package, "name") for package in packages]),
        _texts([name.partition(":")[0] for name in ecosystems]),
        _time(entry.get("modified")),
    )


def _severity(entry: dict[str, Any], affected: list[Any]) -> str | None:
    """The publisher's own word for it. A CVSS vector is no word."""
    words = [
        *(
            item.get("score")
            for item in _items(entry.get("severity"))
            if _field(item, "type") == "Ubuntu"
        ),
        _field(entry.get("database_specific"), "severity"),
        *(_field(_field(item, "ecosystem_specific"), "urgency") for item in affected),
    ]
    return next((word.lower() for word in _texts(words) if word != "not yet assigned"), None)


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any) -> str:
    # JSON can hold half of a surrogate pair, and UTF-8 cannot.
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _texts(values: Any) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_text, _items(values)))))


def _time(value: Any) -> datetime | None:
    try:
        moment = datetime.fromisoformat(_text(value))
        moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    # A time that was never set is written as the year 1 or 1970.
    return moment if moment.year > 1970 else None

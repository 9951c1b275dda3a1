"""What is copied from UDD, and where it lands."""

from typing import NamedTuple


class Table(NamedTuple):
    name: str
    raw_name: str
    # Our name for each of UDD's columns. The first has an index, and parts are cut along it.
    columns: dict[str, str]
    # Without one column of each group, the table is of no use.
    needs: tuple[tuple[str, ...], ...]
    holds: str


def _needs(*groups: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(group.split("|")) for group in groups)


def _bug_tables(prefix: str, holds: str) -> list[Table]:
    bugs = {"id": "bug_id", "package": "filed_against", "source": "sources"}
    bugs |= {"arrival": "created_at", "severity": "severity", "status": "status"}
    merges = {"id": "bug_id", "merged_with": "other_bug_id"}
    return [
        Table(f"{prefix}bugs", "udd_bugs", bugs, _needs("id", "arrival", "package|source"), holds),
        Table(
            f"{prefix}bugs_merged_with",
            "udd_merges",
            merges,
            _needs(*merges),
            f"merges of {holds}",
        ),
    ]


_PEOPLE = ("changed_by", "changed_by_name", "changed_by_email", "signed_by_name", "signed_by_email")
_REQUESTS = {"source": "package", "type": "request_type"}

# Unarchived bugs come first, so that one which is archived meanwhile is copied twice, not never.
TABLES = [
    *_bug_tables("", "bugs"),
    *_bug_tables("archived_", "archived bugs"),
    Table(
        "upload_history",
        "udd_uploads",
        {"source": "package", "version": "version", "date": "uploaded_at", "nmu": "is_nmu"}
        | {"distribution": "distributions", **{name: name for name in _PEOPLE}},
        _needs("source", "date"),
        "uploads",
    ),
    Table(
        "upload_history_closes",
        "udd_closes",
        {"source": "package", "version": "version", "bug": "bug_id"},
        _needs("source", "version", "bug"),
        "bugs that uploads close",
    ),
    Table(
        "wnpp",
        "udd_requests",
        {"id": "bug_id"} | _REQUESTS,
        _needs("id", *_REQUESTS),
        "orphanings and requests that only it lists",
    ),
    Table(
        "orphaned_packages",
        "udd_requests",
        _REQUESTS | {"bug": "bug_id", "orphaned_time": "opened_at"},
        _needs(*_REQUESTS),
        "orphanings and requests that only it lists",
    ),
    Table(
        "popcon_src",
        "udd_installs",
        {"source": "package", "insts": "install_count"},
        _needs("source", "insts"),
        "install counts",
    ),
]

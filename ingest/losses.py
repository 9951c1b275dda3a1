"""Compares a load with the one that it replaces, so that a missing file costs no stored rows."""

from warehouse.connection import Connection, fetch_value
from warehouse.errors import UserError
from warehouse.paths import database_path

RowCounts = dict[str, int]

_DATA_LABELS = {
    "releases": "releases",
    "binaries": "binaries",
    "source_packages": "source packages",
    "packages": "package rows",
    "dependencies": "dependencies",
    "developers": "developer rows",
    "changelog_entries": "changelog entries",
    "uploads": "uploads",
    "git_commits": "commits",
    "bugs": "bugs",
    "udd_uploads": "uploads",
    "udd_bugs": "bugs",
    "osv_records": "OSV records",
}


def count_rows(connection: Connection, load_id: str) -> RowCounts:
    return {
        table: fetch_value(
            connection, f"select count(*) from raw.{table} where load_id = ?", load_id
        )
        for table in (*_DATA_LABELS, "rejects", "files")
    }


def describe_rows(counts: RowCounts, stored: RowCounts | None = None) -> str:
    """Also says which tables have fewer rows than were `stored`."""
    parts = []
    for table, label in _DATA_LABELS.items():
        if stored and counts[table] < stored[table]:
            parts.append(f"{counts[table]:,} {label} (down from {stored[table]:,})")
        elif counts[table]:
            parts.append(f"{counts[table]:,} {label}")
    if counts["rejects"]:
        parts.append(f"{counts['rejects']:,} items set aside")
    return ", ".join(parts) or "no rows"


def refuse_short_fetch(load_id: str, counts: RowCounts, stored: RowCounts, cause: object) -> None:
    """A fetch that failed in part must not replace more than it brings, as after a lost cache."""
    if counts["files"] < max(stored["files"], 1):
        raise UserError(
            f"{cause}\nToo little of {load_id} was fetched, so {database_path()} stays as it was. "
            "The same command goes on where this one stopped."
        )


def refuse_loss(load_id: str, counts: RowCounts, stored: RowCounts, stored_from: str) -> None:
    """A table that loses over half of its rows is more likely a mishap than a correction."""
    losses = [
        f"{table} would go from {stored[table]:,} to {counts[table]:,} rows"
        for table in _DATA_LABELS
        if 2 * counts[table] < stored[table]
        # Indices have no row there once they turn out to be of a series in development.
        and not (table == "releases" and counts["binaries"])
    ]
    if losses:
        raise UserError(
            f"This would replace the load of {load_id} from {stored_from} with much less: "
            f"{'; '.join(losses)}. So {database_path()} stays as it was.\n"
            "Is a file missing, misnamed or cut short, or an option left out? "
            "If you do want less, add --replace. Other sources keep their rows."
        )

"""Lands plain tables, which can describe any ecosystem."""

from datetime import date, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ingest.files import read_unpacked
from ingest.formats.cells import Column
from ingest.formats.dates import is_date
from ingest.formats.quotes import Landmark
from ingest.formats.sheets import read_sheet
from ingest.landing import Landing, Load, Origin
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar

# Required columns, then optional ones. Releases come first, as the others name them.
_TABLES = {
    "releases": (["release", "release_date"], ["is_lts"]),
    "packages": (["release", "package"], ["version", "size_bytes", "section", "maintainer"]),
    "dependencies": (["release", "package", "depends_on"], []),
    "developers": (["release", "package", "developer"], []),
    "uploads": (
        ["package", "uploaded_at", "developer"],
        ["email", "version", "urgency", "closed_bug_count"],
    ),
    "bugs": (["bug_id", "package", "created_at"], ["importance", "status"]),
}
_TIME_COLUMNS = {"uploads": "uploaded_at", "bugs": "created_at"}
_COUNT_LIMITS = {"size_bytes": 10**15, "closed_bug_count": 10_000}
_GAPS_OF_A_CUT = 30
_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet", ".xlsx")


def ingest_tables(landing: Landing, directory: Path, complete_until: date | None = None) -> None:
    paths = _find_tables(directory)
    releases: dict[str, date] = {}
    with (
        landing.load(Origin("tables", str(directory)), directory) as load,
        progress_bar("Reading tables") as report,
    ):
        for done, (table, path) in enumerate(paths.items()):
            report(done, len(paths))
            content = read_unpacked(path)
            rows = _read_table(table, content, path, releases)
            name = load.record_file(path, content)
            if table == "releases":
                rows = _distinct_releases(rows, path)
                releases = {row["release"]: row["release_date"] for row in rows.to_pylist()}
                load.add_table(table, rows)
            else:
                load.add_table(table, rows, file_name=name)
            if table in _TIME_COLUMNS:
                _cover(load, table, rows[_TIME_COLUMNS[table]], releases, complete_until)


def _find_tables(directory: Path) -> dict[str, Path]:
    if not directory.is_dir():
        raise UserError(f"{directory} is not a directory.")
    files = sorted(path for path in directory.iterdir() if not path.name.startswith("."))
    paths = {}
    for table in _TABLES:
        found = [path for path in files if path.name.lower() in (table + s for s in _SUFFIXES)]
        # A table beside a workbook of its name was saved from it in order to be read.
        found = [path for path in found if path.suffix.lower() != ".xlsx"] or found
        if len(found) > 1:
            raise UserError(f"{found[0]} and {found[1].name} both hold {table}. Remove one.")
        if found:
            paths[table] = found[0]
    if "releases" not in paths:
        raise UserError(f"{directory} has no releases.csv, releases.xlsx or releases.parquet.")
    if others := [path.name for path in files if path.is_file() and path not in paths.values()]:
        note(
            f"Not read: {', '.join(others)}. The tables are {', '.join(_TABLES)}, "
            f"each from one file: {', '.join(_SUFFIXES[:-1])} or else {_SUFFIXES[-1]}."
        )
    return paths


def _read_table(table: str, content: bytes, path: Path, releases: dict[str, date]) -> pa.Table:
    required, optional = _TABLES[table]
    sheet = read_sheet(content, path, required, optional, _landmark(table, releases))
    columns = {"line_number": pa.array(sheet.index, pa.int64())}
    for name in (*required, *optional):
        column = Column(path, name, sheet[name])
        # A tracker's export holds bugs that name no package. They are excluded, with that reason.
        if name in required and (table, name) != ("bugs", "package"):
            column.refuse(column.cells == "", "is empty")
        if name == "release" and table != "releases":
            spellings = {release.lower(): release for release in releases}
            columns[name] = column.choices(spellings, "is not in the releases table")
        elif name in _COUNT_LIMITS:
            columns[name] = column.counts(_COUNT_LIMITS[name])
        elif name in _TIME_COLUMNS.values():
            columns[name] = column.times()
        elif name == "release_date":
            columns[name] = column.dates()
        elif name == "is_lts":
            columns[name] = column.flags()
        else:
            columns[name] = column.texts()
    return pa.table(columns)


def _landmark(table: str, releases: dict[str, date]) -> Landmark:
    if table == "releases" or table in _TIME_COLUMNS:
        return Landmark(_TIME_COLUMNS.get(table, "release_date"), is_date)
    names = {release.lower() for release in releases}
    return Landmark("release", lambda cell: cell.lower() in names)


def _distinct_releases(rows: pa.Table, path: Path) -> pa.Table:
    """Releases must have one order: no name twice, and no two on one day."""
    kept: list[dict[str, object]] = []
    first_lines: dict[object, int] = {}
    for row in rows.to_pylist():
        line = row.pop("line_number")
        if row in kept:
            continue
        for key in (row["release"].lower(), row["release_date"]):
            if first_lines.setdefault(key, line) != line:
                raise UserError(
                    f"{path}, row {line}: {key} is also in row {first_lines[key]}. "
                    "Each release needs its own name and its own date."
                )
        kept.append(row)
    if not kept:
        raise UserError(f"{path} has no rows. It needs at least one release.")
    return pa.Table.from_pylist(kept, rows.drop_columns("line_number").schema)


def _cover(
    load: Load, subject: str, times: pa.ChunkedArray, releases: dict[str, date], until: date | None
) -> None:
    """A table covers every day from about its first row to its last."""
    past = times.filter(pc.less_equal(times, load.loaded_at))
    if days := sorted(pc.unique(past.cast(pa.date32())).to_pylist()):
        since = max((day for day in releases.values() if day <= days[0]), default=None)
        # Rows that start long after a release, for how often they come, were cut off there.
        usual_gap = (days[-1] - days[0]) / len(days)
        if since and len(days) > _GAPS_OF_A_CUT and days[0] - since > _GAPS_OF_A_CUT * usual_gap:
            since = days[0]
        load.cover(subject, since, until or days[-1] + timedelta(days=1))

"""Lands plain tables, which can describe any ecosystem."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ingest.files import read_unpacked
from ingest.formats.cells import Column
from ingest.formats.dates import is_date
from ingest.formats.quotes import Landmark
from ingest.landing import Landing, Origin
from ingest.table_headings import Headings, parse_headings, read_mapped
from ingest.table_releases import DatedReleases, ListedReleases, Releases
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
# These may leave out the release column, and then describe the day on which the load ends.
_LISTINGS = ("packages", "dependencies")
_PACKAGE_LANDMARK = Landmark("package", lambda cell: bool(re.fullmatch(r"\S+", cell)))
_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet", ".xlsx")


def ingest_tables(
    landing: Landing,
    directory: Path,
    complete_until: date | None = None,
    covers_all: bool = False,
    columns: Sequence[str] = (),
) -> None:
    paths = _find_tables(directory)
    headings = parse_headings(columns, {t: [*_TABLES[t][0], *_TABLES[t][1]] for t in paths})
    releases: Releases = DatedReleases()
    origin = Origin("tables", str(directory), covers_all=covers_all or None)
    with landing.load(origin, directory) as load, progress_bar("Reading tables") as report:
        for done, (table, path) in enumerate(paths.items()):
            report(done, len(paths))
            content = read_unpacked(path)
            rows = _read_table(table, content, path, releases, headings[table])
            name = load.record_file(path, content)
            if table == "releases":
                releases = ListedReleases(rows, path)
            else:
                load.add_table(table, rows, file_name=name)
            if table in _TIME_COLUMNS and len(rows):
                load.cover(table, None, complete_until, infers_start=True)
        load.add_rows("releases", releases.rows())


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
    expected = (
        f"The tables are {', '.join(_TABLES)}, "
        f"each from one file: {', '.join(_SUFFIXES[:-1])} or else {_SUFFIXES[-1]}."
    )
    if not paths:
        raise UserError(f"{directory} has no table. {expected}")
    if others := [path.name for path in files if path.is_file() and path not in paths.values()]:
        note(f"Not read: {', '.join(others)}. {expected}")
    return paths


def _read_table(
    table: str, content: bytes, path: Path, releases: Releases, headings: Headings
) -> pa.Table:
    required, optional = _TABLES[table]
    sheet = _read_cells(table, content, path, releases, headings)
    columns = {"line_number": pa.array(sheet.index, pa.int64())}
    for name in (*required, *optional):
        if name not in sheet:
            columns[name] = pa.repeat("", len(sheet))
            continue
        column = Column(path, name, sheet[name])
        # A tracker's export holds bugs that name no package. They are excluded, with that reason.
        if name in required and (table, name) != ("bugs", "package"):
            column.refuse(column.cells == "", "is empty")
        if name == "release" and table != "releases":
            columns[name] = releases.read(column)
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


def _read_cells(
    table: str, content: bytes, path: Path, releases: Releases, headings: Headings
) -> pd.DataFrame:
    """Without a release column if the file has none and may do without."""
    required, optional = _TABLES[table]
    landmark = releases.landmark
    if table == "releases" or table in _TIME_COLUMNS:
        landmark = Landmark(_TIME_COLUMNS.get(table, "release_date"), is_date)
    try:
        return read_mapped(content, path, required, optional, landmark, headings)
    except UserError:
        if table not in _LISTINGS:
            raise
        sheet = read_mapped(
            content, path, required[1:], ["release", *optional], _PACKAGE_LANDMARK, headings
        )
        # The file does name releases, so it was refused for another cause.
        if (sheet["release"] != "").any():
            raise
        return sheet.drop(columns="release")

"""Lands a copy of UDD's tables, and says which days it covers."""

from contextlib import closing
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ingest.cache import Cache
from ingest.calendar import CURRENT
from ingest.files import as_utf8, read_unpacked
from ingest.landing import Load, Origin, landing
from ingest.udd.client import Database
from ingest.udd.copies import Copy, is_usable, make_copy, read_copies
from ingest.udd.tables import TABLES, Table
from ingest.web import FetchError
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead

# The tracker archives a bug no sooner than this after it is closed.
_UNARCHIVED = timedelta(days=28)
_NEWEST = {
    "bugs": "select max(created_at) from raw.udd_bugs where created_at <= ?",
    "uploads": "select max(uploaded_at) from raw.udd_uploads where uploaded_at <= ?",
}


def ingest_udd(database: Database, origin: Origin, cache: Cache, *, replace: bool = False) -> None:
    copy = _provide(database, cache)
    columns = copy.columns()
    tables = [table for table in TABLES if is_usable(table, columns[table.name])]
    names = {table.name for table in tables}
    if not names & {"bugs", "upload_history"}:
        raise UserError(
            f"{database.address} has neither `bugs` nor `upload_history` with the columns that "
            "are needed, or this user may not read them. Is it UDD? Check --udd."
        )
    # Closed bugs alone would say nothing of any day.
    tables = [table for table in tables if table.raw_name != "udd_bugs" or "bugs" in names]
    parts = [(table, path) for table in tables for path in copy.parts(table)]
    with (
        landing(replace=replace) as transaction,
        transaction.load(origin, copy.directory) as load,
        progress_bar("Reading UDD's tables") as report,
    ):
        for table in TABLES:
            _name_what_is_missing(load, copy, table, columns[table.name])
        for done, ((table, path), (content, rows)) in enumerate(map_ahead(_read_part, parts)):
            report(done, len(parts))
            load.add_table(table.raw_name, rows, file_name=load.record_file(path, content))
        for subject in _NEWEST:
            if until := _covered_until(load, copy, subject):
                lacks_old = subject == "bugs" and "archived_bugs" not in names
                load.cover(subject, until - _UNARCHIVED if lacks_old else None, until)


def _provide(database: Database, cache: Cache) -> Copy:
    directory = cache.folder("udd", database.address)
    if cache.offline:
        if whole := [copy for copy in read_copies(directory) if copy.is_whole]:
            return whole[-1]
        raise UserError(
            f"{cache.root} has no whole copy of {database.address}, and --offline is set."
        )
    try:
        with closing(database):
            return make_copy(database, directory)
    except FetchError as error:
        raise FetchError(
            f"{error}\nThe indices are loaded, and UDD's rows stay as they were. "
            "The same command goes on where this one stopped."
        ) from None


def _name_what_is_missing(load: Load, copy: Copy, table: Table, columns: list[str]) -> None:
    if not (missing := [name for name in table.columns if name not in columns]):
        return
    what = f"column {', '.join(missing)} in {table.name}" if columns else f"table {table.name}"
    cost = "those values" if is_usable(table, columns) else f"the {table.holds}"
    detail = f"UDD has no {what}, so {cost} are unknown."
    note(detail, "yellow")
    reason = "missing_column" if columns else "missing_table"
    load.reject(copy.directory / table.name, None, None, reason, detail)


def _read_part(part: tuple[Table, Path]) -> tuple[bytes, pa.Table]:
    """As text, which the insert casts, but for times: one that cannot be read is null."""
    table, path = part
    content = read_unpacked(path)
    as_text = csv.ConvertOptions(
        column_types=dict.fromkeys(table.columns, pa.string()),
        null_values=["", "N/A"],
        strings_can_be_null=True,
    )
    lines = csv.ParseOptions(newlines_in_values=True)
    try:
        rows = csv.read_csv(BytesIO(as_utf8(content)), parse_options=lines, convert_options=as_text)
    except pa.ArrowInvalid as error:
        raise UserError(f"{path}: cannot be read: {error}") from error
    columns = {table.columns[name]: rows[name] for name in rows.column_names}
    for name in [name for name in columns if name.endswith("_at")]:
        seconds = pc.utf8_slice_codeunits(columns[name], 0, len("1970-01-01 00:00:00"))
        columns[name] = pc.strptime(seconds, "%Y-%m-%d %H:%M:%S", "s", error_is_null=True)
    # The first row is the header.
    return content, pa.table(columns | {"line_number": np.arange(len(rows)) + 2})


def _covered_until(load: Load, copy: Copy, subject: str) -> date | None:
    """The day of the copy. The mirror is a day or two behind, which is little of six months."""
    (newest,) = load.column(_NEWEST[subject], copy.started_at)
    if newest is None:
        return None
    if copy.started_at - newest <= CURRENT:
        return copy.started_at.date()
    note(f"UDD's {subject} end on {newest:%Y-%m-%d}, so the days since are unknown.", "yellow")
    return date.fromordinal(newest.toordinal() + 1)

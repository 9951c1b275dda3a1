"""The cache of UDD's tables: a folder for each copy, with each table in parts.

A part is named for its number and its last key, so a stopped copy goes on after its last part.
"""

import json
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ingest.cache import store, store_packed
from ingest.landing import utc_now
from ingest.udd.client import Database
from ingest.udd.tables import TABLES, Table
from warehouse.terminal import progress_bar

PART_ROW_COUNT = 50_000
_STARTED = "%Y%m%dT%H%M%S.%f"
_SUFFIX = ".csv.gz"
# No key has capitals.
_END = "END"
# Written last, so only a whole copy has it.
_COLUMNS_FILE = "columns.json"


@dataclass(frozen=True)
class Copy:
    directory: Path

    @property
    def started_at(self) -> datetime:
        return datetime.strptime(self.directory.name, _STARTED)

    @property
    def is_whole(self) -> bool:
        return (self.directory / _COLUMNS_FILE).is_file()

    def columns(self) -> dict[str, list[str]]:
        """Of each table, the wanted columns that UDD had."""
        return dict(json.loads((self.directory / _COLUMNS_FILE).read_bytes()))

    def parts(self, table: Table) -> list[Path]:
        return sorted((self.directory / table.name).glob(f"*{_SUFFIX}"))


def read_copies(directory: Path) -> list[Copy]:
    """Oldest first."""
    return list(map(Copy, sorted(directory.glob(f"{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 6}"))))


def is_usable(table: Table, columns: list[str]) -> bool:
    return all(set(group) & set(columns) for group in table.needs)


def make_copy(database: Database, directory: Path) -> Copy:
    """Finishes today's copy if it was stopped, or else makes a new one. Then drops the others."""
    now, copies = utc_now(), read_copies(directory)
    stopped = [
        old for old in copies[-1:] if not old.is_whole and old.started_at.date() == now.date()
    ]
    copy = stopped[0] if stopped else Copy(directory / f"{now:{_STARTED}}")
    columns = {}
    with progress_bar("Copying tables from UDD", has_even_steps=False) as report:
        for done, table in enumerate(TABLES):
            present = database.columns(table)
            wanted = columns[table.name] = [name for name in table.columns if name in present]
            while is_usable(table, wanted) and _add_part(database, copy, table, wanted):
                report(done, len(TABLES))
    store(copy.directory / _COLUMNS_FILE, json.dumps(columns).encode())
    for old in copies:
        if old != copy:
            shutil.rmtree(old.directory)
    return copy


def _add_part(database: Database, copy: Copy, table: Table, columns: list[str]) -> bool:
    """False if the table was whole already."""
    parts = copy.parts(table)
    after = parts[-1].name.removesuffix(_SUFFIX).partition("_")[2] if parts else None
    if after == _END:
        return False
    last = database.part_end(table, after, PART_ROW_COUNT)
    path = copy.directory / table.name / f"{len(parts):05}_{last or _END}{_SUFFIX}"
    store_packed(path, database.copy(table, columns, after, last))
    return True

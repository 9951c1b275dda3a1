"""The releases of a folder of tables: those of its releases table, or the dates that it names."""

import re
from datetime import date
from pathlib import Path

import pyarrow as pa

from ingest.formats.cells import Column
from ingest.formats.dates import YEARS
from ingest.formats.quotes import Landmark
from warehouse.errors import UserError

# Parquet and workbooks may give a day with its midnight.
_DAY_OR_MONTH = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)(?:[T ]00:00(?::00(?:\.0+)?)?Z?)?)?", re.A)


class ListedReleases:
    """From a releases table. They must have one order: no name twice, and no two on one day."""

    def __init__(self, table: pa.Table, path: Path) -> None:
        kept: list[dict[str, object]] = []
        first_lines: dict[object, int] = {}
        for row in table.to_pylist():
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
        self._rows = [tuple(row.values()) for row in kept]
        self._spellings = {str(name).lower(): str(name) for name, *_ in self._rows}
        self.landmark = Landmark("release", lambda cell: cell.lower() in self._spellings)

    def read(self, column: Column) -> pa.Array:
        return column.choices(self._spellings, "is not in the releases table")

    def rows(self) -> list[tuple[object, ...]]:
        return self._rows


class DatedReleases:
    """With no releases table, each release is named by its day, or by the month that it starts."""

    def __init__(self) -> None:
        self._names: dict[date, str] = {}
        self.landmark = Landmark("release", lambda cell: _day_of(cell) is not None)

    def read(self, column: Column) -> pa.Array:
        # 2024-07 and 2024-07-01 are one release, which keeps the name that came first.
        spellings = {
            cell.lower(): self._names.setdefault(day, cell[: len("YYYY-MM-DD")])
            for cell in column.cells.unique()
            if (day := _day_of(cell))
        }
        return column.choices(
            spellings,
            "is not a day or a month such as 2024-07-01 or 2024-07. "
            "For other names, add a releases table with release and release_date",
        )

    def rows(self) -> list[tuple[object, ...]]:
        return [(name, day, None) for day, name in sorted(self._names.items())]


Releases = ListedReleases | DatedReleases


def _day_of(name: str) -> date | None:
    parts = _DAY_OR_MONTH.fullmatch(name)
    if not parts or int(parts[1]) not in YEARS:
        return None
    try:
        return date(int(parts[1]), int(parts[2]), int(parts[3] or 1))
    except ValueError:
        return None

"""The known releases: the seed that dbt reads, and the user's additions to it."""

import csv
import os
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ingest.files import as_text, read_unpacked
from ingest.options import CALENDAR_VARIABLE
from warehouse.errors import UserError
from warehouse.paths import project_directory


class KnownRelease(NamedTuple):
    """In the column order of raw.calendar."""

    distribution: str
    release: str
    release_date: date
    is_lts: bool


def calendar_overrides() -> list[KnownRelease]:
    name = os.environ.get(CALENDAR_VARIABLE)
    return _read_calendar(Path(name)) if name else []


def known_releases() -> dict[str, dict[str, date]]:
    """Each distribution's releases and their dates, oldest first."""
    seed = _read_calendar(project_directory() / "seeds" / "release_calendar.csv")
    rows = {(row.distribution, row.release): row for row in seed + calendar_overrides()}
    calendars: dict[str, dict[str, date]] = {}
    for row in sorted(rows.values(), key=lambda row: row.release_date):
        releases = calendars.setdefault(row.distribution, {})
        if row.release_date in releases.values():
            raise UserError(
                f"The calendar gives {row.release} and {list(releases)[-1]} the same date, "
                f"{row.release_date}. Each release needs its own."
            )
        releases[row.release] = row.release_date
    return calendars


def release_range(first: str, last: str) -> list[str]:
    for releases in map(list, known_releases().values()):
        if first in releases and last in releases:
            if releases.index(first) > releases.index(last):
                raise UserError(f"{first} is newer than {last}. Write {last}..{first}.")
            return releases[releases.index(first) : releases.index(last) + 1]
    raise UserError(
        f"{first}..{last} is not a range of known Ubuntu or Debian releases. "
        "Check the names, list the releases with commas, or add new ones with --calendar."
    )


def _read_calendar(path: Path) -> list[KnownRelease]:
    reader = csv.DictReader(as_text(read_unpacked(path)).lower().splitlines(), restval="")
    if not set(KnownRelease._fields) <= set(reader.fieldnames or ()):
        raise UserError(f"{path}: the header must be {','.join(KnownRelease._fields)}.")
    rows: dict[tuple[str, str], KnownRelease] = {}
    for row in reader:
        distribution, release, day, is_lts = (row[name].strip() for name in KnownRelease._fields)
        try:
            if not distribution or not release or (distribution, release) in rows:
                raise ValueError("each row needs a distribution and a release of its own")
            if is_lts not in ("true", "false"):
                raise ValueError(f"is_lts should be true or false, not {is_lts!r}")
            rows[distribution, release] = KnownRelease(
                distribution, release, date.fromisoformat(day), is_lts == "true"
            )
        except ValueError as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}.") from error
    return list(rows.values())

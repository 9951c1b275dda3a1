"""The known releases: the seed that dbt reads, and the user's additions to it."""

import os
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ingest.files import read_unpacked
from ingest.formats.cells import Column
from ingest.formats.dates import is_date
from ingest.formats.quotes import Landmark
from ingest.formats.sheets import read_sheet
from ingest.options import CALENDAR_VARIABLE
from warehouse.errors import UserError
from warehouse.paths import project_directory

# Debian is never quiet for this long, so data that ends earlier is an old copy.
CURRENT = timedelta(days=30)
_SEED = project_directory() / "seeds" / "release_calendar.csv"


class KnownRelease(NamedTuple):
    """In the column order of raw.calendar."""

    distribution: str
    release: str
    release_date: date
    is_lts: bool


def calendar_overrides() -> list[KnownRelease]:
    name = os.environ.get(CALENDAR_VARIABLE)
    return _read_calendar(Path(name), _seed()) if name else []


def known_releases() -> dict[str, dict[str, date]]:
    """Each distribution's releases and their dates, oldest first."""
    rows = {(row.distribution, row.release): row for row in _seed() + calendar_overrides()}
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


def ubuntu_series(today: date) -> tuple[list[str], list[str]]:
    """Those that are out, and those that are planned."""
    series = known_releases()["ubuntu"]
    released = [name for name, day in series.items() if day <= today]
    return released, list(series)[len(released) :]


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


@cache
def debian_codenames() -> dict[str, str]:
    """By version number."""
    sheet = read_sheet(read_unpacked(_SEED), _SEED, ["release", "debian_version"], [])
    numbered = sheet[sheet["debian_version"] != ""]
    return dict(zip(numbered["debian_version"], numbered["release"], strict=True))


@cache
def _seed() -> list[KnownRelease]:
    return _read_calendar(_SEED, [])


def _read_calendar(path: Path, known: list[KnownRelease]) -> list[KnownRelease]:
    """A row that leaves is_lts open keeps that of the `known` release which it corrects."""
    *required, optional = KnownRelease._fields
    landmark = Landmark("release_date", is_date)
    sheet = read_sheet(read_unpacked(path), path, required, [optional], landmark).drop_duplicates()
    distribution, release, day, is_lts = (
        Column(path, name, sheet[name].str.lower() if name in required[:2] else sheet[name])
        for name in KnownRelease._fields
    )
    for column in (distribution, release, day):
        column.refuse(column.cells == "", "is empty")
    release.refuse((distribution.cells + "/" + release.cells).duplicated(), "has two rows")
    lts = {(row.distribution, row.release) for row in known if row.is_lts}
    columns = distribution.texts(), release.texts(), day.dates(), is_lts.flags()
    return [
        KnownRelease(owner, name, release_date, (owner, name) in lts if flag is None else flag)
        for owner, name, release_date, flag in zip(
            *(column.to_pylist() for column in columns), strict=True
        )
    ]

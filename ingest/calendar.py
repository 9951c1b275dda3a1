"""The known releases, from the same seed that dbt reads."""

import csv
from datetime import date

from warehouse.errors import UserError
from warehouse.paths import project_directory


def known_releases() -> dict[str, dict[str, date]]:
    """Each distribution's releases and their dates, oldest first."""
    calendars: dict[str, dict[str, date]] = {}
    seed = project_directory() / "seeds" / "release_calendar.csv"
    with seed.open(encoding="utf-8-sig", newline="") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: row["release_date"]):
            releases = calendars.setdefault(row["distribution"], {})
            releases[row["release"]] = date.fromisoformat(row["release_date"])
    return calendars


def release_range(first: str, last: str) -> list[str]:
    for releases in map(list, known_releases().values()):
        if first in releases and last in releases:
            if releases.index(first) > releases.index(last):
                raise UserError(f"{first} is newer than {last}. Write {last}..{first}.")
            return releases[releases.index(first) : releases.index(last) + 1]
    raise UserError(
        f"{first}..{last} is not a range of known Ubuntu or Debian releases. "
        "Check the names, or list the releases with commas."
    )

"""The `debian` source: the archive's indices, then UDD, each in its own transaction."""

from collections.abc import Sequence
from dataclasses import replace as changed

from ingest.addresses import Address
from ingest.archive import Selection, ingest_archive, select
from ingest.cache import Cache
from ingest.calendar import known_releases
from ingest.held import check_origin, read_held
from ingest.landing import Origin, utc_now
from ingest.udd.client import Database
from ingest.udd.source import ingest_udd
from warehouse.terminal import note

# Ten years, which is further back than any model looks.
_RECENT_RELEASE_COUNT = 5


def select_debian(releases: str | None, components: str, architecture: str) -> Selection:
    """Always with unstable. A mirror need not have any release that the user did not name."""
    if releases is not None:
        return changed(select(releases, components, architecture), with_unstable=True)
    today = utc_now().date()
    released = [name for name, day in known_releases()["debian"].items() if day <= today]
    recent = select(",".join(released[-_RECENT_RELEASE_COUNT:]), components, architecture)
    return changed(recent, optional_releases=recent.releases, with_unstable=True)


def ingest_debian(
    mirrors: Sequence[Address],
    selection: Selection,
    dsn: str,
    cache: Cache,
    *,
    is_public_udd: bool,
    fresh: bool = False,
    replace: bool = False,
) -> None:
    database = Database(dsn)
    if is_public_udd and not fresh:
        check_origin(Origin("udd", database.address, "debian"))
    if not cache.offline:
        note(
            f"To fetch: the indices of {', '.join(selection.components)} for "
            f"{', '.join(selection.releases)} and unstable, and all bugs and uploads from "
            f"{database.address}, about a million of each in Debian's own. "
            f"They are kept in {cache.root}, so you can stop and resume at any time."
        )
    ingest_archive(mirrors, selection, cache, fresh=fresh, replace=replace)
    held = read_held()
    if held.is_simulated and not is_public_udd:
        origin = Origin("udd", database.address, held.distribution, is_simulated=True)
    else:
        # Debian's releases are too far apart to serve as a calendar.
        origin = Origin("udd", database.address, "debian", "half_years")
    check_origin(origin)
    ingest_udd(database, origin, cache, replace=replace)

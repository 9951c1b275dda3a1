"""The `ubuntu` source: indices, changelogs and bugs in turn, each in its own transaction."""

from dataclasses import dataclass
from functools import partial

from ingest.addresses import Address
from ingest.archive import Selection, ingest_archive
from ingest.cache import Cache
from ingest.calendar import known_releases, ubuntu_series
from ingest.changelogs.source import ingest_changelogs
from ingest.held import IncompleteError
from ingest.landing import utc_now
from ingest.launchpad.source import Days, ingest_launchpad, window_count
from ingest.suites import DEVEL
from warehouse.errors import UserError
from warehouse.terminal import note

# Four finished bug windows: enough to train on and to test, at a few hundred Launchpad requests.
_RECENT_RELEASE_COUNT = 5
# Round figures for the announcement. The exact count is known once the indices are.
_TYPICAL_SOURCE_COUNTS = {"main": 2_500, "restricted": 50, "universe": 30_000, "multiverse": 500}


@dataclass(frozen=True)
class Services:
    mirrors: list[Address]
    # None for the distribution's own host.
    changelogs: Address | None
    launchpad: Address


def recent_releases() -> str:
    released, _ = ubuntu_series(utc_now().date())
    return f"{released[-_RECENT_RELEASE_COUNT:][0]}..{DEVEL}"


def ingest_ubuntu(
    services: Services,
    selection: Selection,
    days: Days,
    cache: Cache,
    *,
    fresh: bool = False,
    replace: bool = False,
) -> None:
    if not cache.offline:
        note(_plan(selection, days, cache))
    ingest_archive(services.mirrors, selection, cache, fresh=fresh, replace=replace)
    fallback = services.launchpad if isinstance(services.launchpad, str) else None
    shortfalls = []
    for step in (
        partial(ingest_changelogs, services.changelogs, fallback, cache),
        partial(ingest_launchpad, services.launchpad, days, cache),
    ):
        # A few missing changelogs should not cost an unattended run its bugs.
        try:
            step(replace=replace)
        except IncompleteError as error:
            shortfalls.append(str(error))
    if shortfalls:
        raise UserError("\n".join(shortfalls))


def _plan(selection: Selection, days: Days, cache: Cache) -> str:
    releases, components = selection.releases, selection.components
    if selection.with_development:
        releases = [*releases, DEVEL]
    calendar = known_releases()["ubuntu"] | {DEVEL: utc_now().date()}
    sources = sum(_TYPICAL_SOURCE_COUNTS.get(component, 0) for component in components)
    bugs = "the bugs of those releases"
    if dates := [calendar[name] for name in releases if name in calendar]:
        span = days.span(dates)
        bugs = (
            f"the bugs from {span.since:%Y-%m-%d} to {span.until:%Y-%m-%d}, "
            f"in {window_count([span]):,} windows of a few requests each"
        )
    return (
        f"To fetch for {', '.join(components)} of {', '.join(releases)}:\n"
        f"  {len(releases) * (1 + 2 * len(components)):,} index files\n"
        f"  a changelog or two for each of roughly {sources:,} source packages\n"
        f"  {bugs}\n"
        f"What is in {cache.root} is not fetched again, so you can stop and resume at any time."
    )

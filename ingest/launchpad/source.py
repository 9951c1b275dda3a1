"""The `launchpad` source: brings the cache up to date, then lands all that it holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil
from pathlib import Path

from dateutil.relativedelta import relativedelta

from ingest import addresses
from ingest.addresses import Address
from ingest.cache import Cache
from ingest.held import IncompleteError, check_origin, read_held
from ingest.landing import Origin, landing, utc_now
from ingest.launchpad.pages import land_pages, saved_pages
from ingest.launchpad.passes import Pass, full_windows, read_passes, refresh_gaps, usable_passes
from ingest.launchpad.search import WINDOW, Search
from ingest.launchpad.spans import Span, gaps, merged, midnight
from ingest.web import FetchError
from warehouse.errors import UserError
from warehouse.terminal import note

_BUG_WINDOW = relativedelta(months=6)
# For a clock that is ahead of Launchpad's, and a database replica that is behind.
_REFRESH_OVERLAP = timedelta(hours=1)


@dataclass(frozen=True)
class Days:
    """The days that the user asks for. The releases decide what is left open."""

    since: datetime | None = None
    until: datetime | None = None

    def __post_init__(self) -> None:
        if self.until and self.until > utc_now():
            raise UserError("--until cannot be later than today, which is not over yet (in UTC).")

    def span(self, release_dates: Sequence[date]) -> Span:
        days = [datetime.combine(day, time.min) for day in release_dates]
        since = self.since or min(days, default=None)
        if since is None:
            raise UserError(
                "No release is loaded, so nothing says which bugs to fetch. "
                "Run `distrocast ingest archive` first, or pass --since."
            )
        today = midnight(utc_now())
        return _checked(
            since, self.until or (min(max(days) + _BUG_WINDOW, today) if days else today)
        )


def window_count(spans: Sequence[Span]) -> int:
    return sum(ceil(span.length / WINDOW) for span in spans)


def ingest_launchpad(address: Address, days: Days, cache: Cache, *, replace: bool = False) -> None:
    held = read_held()
    is_simulated = held.is_simulated and address != addresses.LAUNCHPAD
    distribution = held.distribution if is_simulated else "ubuntu"
    origin = Origin("launchpad", str(address), distribution, is_simulated=is_simulated)
    check_origin(origin)
    if isinstance(address, str):
        _ingest_service(origin, address, days.span(held.release_dates), cache, replace)
    elif passes := read_passes(address):
        _land_passes(origin, address, usable_passes(passes), replace)
    else:
        _land_dump(origin, address, days, replace)


def _ingest_service(origin: Origin, url: str, wanted: Span, cache: Cache, replace: bool) -> None:
    directory = cache.folder("launchpad", url)
    passes = read_passes(directory)
    causes: Sequence[object]
    if cache.offline:
        # No run could have fetched the days since the last one.
        if passes:
            wanted = Span(wanted.since, min(wanted.until, midnight(passes[-1].started_at)))
        causes = [f"{directory} lacks bugs from {url}, and --offline is set."]
    else:
        causes = _update(Search(url), directory, passes, wanted)
    usable = usable_passes(passes)
    missing = [
        f"bugs created from {gap.since} to {gap.until}"
        for gap in gaps(wanted, full_windows(passes))
    ]
    if len(usable) < len(passes) or (causes and not missing and not cache.offline):
        missing.append("the latest changes to bugs")
    _land_passes(origin, directory, usable, replace, causes[0] if missing else None)
    if missing:
        more = f", and {len(missing) - 1} more," if missing[1:] else ""
        raise IncompleteError(f"{missing[0].capitalize()}{more}", causes[0])


def _update(search: Search, directory: Path, passes: list[Pass], wanted: Span) -> list[FetchError]:
    """Adds to `passes`, and returns what went wrong."""
    if passes:
        fresh_at = passes[0].started_at
        refreshes = [found for found in passes if found.is_refresh]
        for refresh in [*refreshes, Pass(directory, utc_now(), is_refresh=True)]:
            if spans := refresh_gaps(refresh, passes):
                search.fill(refresh, spans, fresh_at - _REFRESH_OVERLAP)
            if refresh.windows and refresh not in refreshes:
                passes.append(refresh)
            if search.failures:
                break
            fresh_at = refresh.started_at
    if spans := gaps(wanted, full_windows(passes)):
        note(
            f"Bugs from {spans[0].since:%Y-%m-%d} to {spans[-1].until:%Y-%m-%d}: "
            f"{window_count(spans):,} windows to fetch, with a request for every 300 bugs."
        )
        passes.append(Pass(directory, utc_now(), is_refresh=False))
        search.fill(passes[-1], spans)
    return search.failures


def _land_passes(
    origin: Origin, directory: Path, passes: list[Pass], replace: bool, failure: object = None
) -> None:
    files = {path: found for found in passes for path in found.windows.values()}
    with (
        landing(replace=replace) as transaction,
        transaction.load(origin, directory, failure=failure) as load,
    ):
        land_pages(load, list(files))
        load.add_rows(
            "bug_fetches",
            [
                (load.name_of(path), found.started_at, found.is_refresh)
                for path, found in files.items()
            ],
        )
        for since, until in map(Span.whole_days, merged(full_windows(passes))):
            if since < until:
                load.cover("bugs", since.date(), until.date())


def _land_dump(origin: Origin, directory: Path, days: Days, replace: bool) -> None:
    if days.since and days.until:
        _checked(days.since, days.until)
    since, until = (day.date() if day else None for day in (days.since, days.until))
    with landing(replace=replace) as transaction, transaction.load(origin, directory) as load:
        if not land_pages(load, saved_pages(directory)):
            raise UserError(f"{directory} holds no bug task in a *.json or *.json.gz file.")
        # Pages do not say what was asked for, so only their tasks show which days they cover.
        load.cover("bugs", since, until, infers_start=since is None)
    note(
        f"The pages count as complete from {since or 'their first task'} up to "
        f"{until or 'their last'}. If the search had other bounds, pass --since and --until."
    )


def _checked(since: datetime, until: datetime) -> Span:
    if since >= until:
        raise UserError(
            f"There is no day from {since:%Y-%m-%d} up to {until:%Y-%m-%d}. "
            "Check --since and --until."
        )
    return Span(since, until)

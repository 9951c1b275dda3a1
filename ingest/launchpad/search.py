"""Asks Launchpad's searchTasks for every task created in a span, one short window at a time."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import Any
from urllib.parse import urlencode

from ingest.addresses import on_host_of
from ingest.formats.launchpad import Page, Task, read_page
from ingest.launchpad.passes import Pass
from ingest.launchpad.spans import DAY, Span, midnight
from ingest.web import FAILURES_OF_AN_OUTAGE, BlockedError, Client, FetchError, TransientError
from warehouse.errors import UserError
from warehouse.terminal import progress_bar

WINDOW = timedelta(days=14)
_SHORTEST_WINDOW = timedelta(hours=1)
_SUCCESSES_BEFORE_GROWING = 4
_SECOND = timedelta(seconds=1)
_STATUSES = (
    *("New", "Incomplete", "Confirmed", "Triaged", "In Progress", "Deferred", "Fix Committed"),
    *("Opinion", "Invalid", "Won't Fix", "Expired", "Fix Released", "Does Not Exist"),
)
_QUERY = {
    "ws.op": "searchTasks",
    "ws.size": 300,
    # The default is open bugs only.
    "status": _STATUSES,
    # A report is marked as a duplicate later, so leaving those out would rewrite the past.
    "omit_duplicates": "false",
    # The date alone leaves ties in any order.
    "order_by": ("datecreated", "task"),
}


class Search:
    def __init__(self, url: str) -> None:
        self._url = url
        self._client = Client({"Accept": "application/json"}, is_paced=True)
        self._failures_in_a_row = 0
        self.failures: list[FetchError] = []

    def fill(
        self, target: Pass, spans: Sequence[Span], changed_since: datetime | None = None
    ) -> None:
        """Keep in `target` every window of the spans that can be had whole."""
        total = sum((span.length for span in spans), timedelta())
        done = timedelta()
        subject = "changed bugs" if changed_since else "bugs"
        with progress_bar(f"Fetching {subject}, by day of creation") as report:
            for span in spans:
                for reached in self._walk(target, span, changed_since):
                    report((done + (reached - span.since)) // DAY, ceil(total / DAY))
                done += span.length

    def _walk(self, target: Pass, span: Span, changed_since: datetime | None) -> Iterator[datetime]:
        # Few bugs change between two runs, so one window may do for all of them.
        step = longest = span.length if changed_since else WINDOW
        cursor, successes = span.since, 0
        while cursor < span.until and self._failures_in_a_row < FAILURES_OF_AN_OUTAGE:
            window = Span(cursor, min(cursor + step, span.until))
            can_split = window.length > _SHORTEST_WINDOW
            try:
                listed, entries = self._list(window, changed_since, hasty=can_split)
            except FetchError as error:
                successes = 0
                if can_split and isinstance(error, TransientError):
                    step = window.length // 2 // _SECOND * _SECOND
                    continue
                self.failures.append(error)
                # The client has waited out many blocks, so every other window would meet one too.
                is_blocked = isinstance(error, BlockedError)
                self._failures_in_a_row += FAILURES_OF_AN_OUTAGE if is_blocked else 1
                # A day with a hole does not count, so the rest of it can wait too.
                cursor = min(max(window.until, midnight(cursor) + DAY), span.until)
            else:
                target.keep(listed, entries)
                self._failures_in_a_row = 0
                cursor, successes = listed.until, successes + 1
                if successes % _SUCCESSES_BEFORE_GROWING == 0:
                    step = min(step * 2, longest)
            yield cursor

    def _list(
        self, window: Span, changed_since: datetime | None, *, hasty: bool
    ) -> tuple[Span, list[dict[str, Any]]]:
        """The first part of a window, with all of its tasks.

        Offsets shift when a bug is hidden between two requests, and deep ones time out. So the
        part ends where its first page does, unless that page never leaves its first second.
        """
        # Both bounds are strict.
        bounds = {"created_since": window.since - _SECOND, "created_before": window.until}
        if changed_since:
            bounds["modified_since"] = changed_since
        dates = {name: moment.replace(tzinfo=UTC).isoformat() for name, moment in bounds.items()}
        link: str | None = f"{self._url}/ubuntu?{urlencode(_QUERY | dates, doseq=True)}"
        listed: list[tuple[Task, dict[str, Any]]] = []
        start = -1
        while link:
            page = self._page(link, hasty)
            if page.start <= start or not _continues([task for task, _ in listed], page.tasks):
                raise FetchError(
                    f"{link} repeats tasks or is out of order, so some may be missing."
                )
            listed += zip(page.tasks, page.entries, strict=True)
            link, start = page.next_link and on_host_of(self._url, page.next_link), page.start
            reached = listed[-1][0].created_at.replace(microsecond=0) if listed else window.since
            if link and reached > window.since:
                window = Span(window.since, min(reached, window.until))
                break
        return window, [
            entry for task, entry in listed if window.since <= task.created_at < window.until
        ]

    def _page(self, link: str, hasty: bool) -> Page:
        content = self._client.get(link, hasty=hasty)
        if content is None:
            raise FetchError(
                f"{self._url}/ubuntu does not exist. "
                "The address should be the root of the API, which ends in /devel."
            )
        try:
            return read_page(content, link)
        except UserError as error:
            raise FetchError(str(error)) from error


def _continues(earlier: list[Task], page: list[Task]) -> bool:
    times = [task.created_at for task in earlier[-1:] + page]
    return times == sorted(times) and set(earlier).isdisjoint(page)

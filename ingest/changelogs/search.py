"""Fetches the fewest changelogs that hold an entry for every shipped version."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ingest.changelogs.files import Batch, parse_batches, read_file
from ingest.changelogs.hosts import Host
from ingest.changelogs.shipped import Shipped
from ingest.web import FetchError
from warehouse.terminal import note, progress_bar
from warehouse.threads import background

_PARALLEL_REQUESTS = 4


@dataclass
class Findings:
    batches: list[Batch] = field(default_factory=list)
    # No host has these.
    absent: list[Shipped] = field(default_factory=list)
    # Nothing is known about these.
    failed: list[tuple[Shipped, FetchError]] = field(default_factory=list)


class _Search:
    """For one package. The versions in each file are struck from `missing` before the next."""

    def __init__(self, versions: list[Shipped], hosts: Sequence[Host]) -> None:
        self.package = versions[0].package
        self.missing = {shipped.version: shipped for shipped in versions}
        self.failed: list[tuple[Shipped, FetchError]] = []
        self._paths = self._fetch(versions, hosts)

    def next_path(self) -> Path | None:
        return next(self._paths, None)

    def _fetch(self, versions: list[Shipped], hosts: Sequence[Host]) -> Iterator[Path]:
        # The file that failed probably holds the older versions, so from its host on none is asked.
        asked = hosts
        for shipped in versions:
            for position, host in enumerate(hosts):
                if shipped.version not in self.missing:
                    break
                try:
                    path = host.fetch(shipped) if host in asked else host.cached(shipped)
                except FetchError as error:
                    self.failed.append((shipped, error))
                    asked = hosts[:position]
                else:
                    if path:
                        yield path


def fetch_all(packages: list[list[Shipped]], hosts: Sequence[Host]) -> Findings:
    cached = sum(any(host.cached(newest) for host in hosts) for newest, *_ in packages)
    note(
        f"{len(packages):,} packages shipped {sum(map(len, packages)):,} versions. "
        f"The newest changelog of {cached:,} is in the cache."
    )
    # In a fixed order, a few broken neighbours would pass for an outage on every run.
    searches = [_Search(versions, hosts) for versions in random.sample(packages, len(packages))]
    findings = Findings(list(_fetch_in_rounds(searches)))
    for search in searches:
        findings.failed += search.failed
        findings.absent += [] if search.failed else search.missing.values()
    # A host that has nothing at all is set up wrongly, and may be mended before the next run.
    if not findings.batches:
        hosts[0].forget_absences()
    return findings


def _fetch_in_rounds(searches: list[_Search]) -> Iterator[Batch]:
    """A round takes one file for each package, because files are far quicker to parse together."""
    done = total = 0
    with background(_PARALLEL_REQUESTS) as pool, progress_bar("Fetching changelogs") as report:

        def fetched(asked: list[_Search]) -> Iterator[tuple[str, Path]]:
            nonlocal done, total
            total += len(asked)
            for search, path in zip(asked, pool.map(_Search.next_path, asked), strict=True):
                report(done := done + 1, total)
                if path:
                    yield search.package, path

        by_package = {search.package: search for search in searches}
        while searches:
            files, searches = fetched(searches), []
            for batch in parse_batches(read_file(*file) for file in files):
                owners = [by_package[file.package] for file in batch.files]
                entries = batch.changelogs.entries
                for number, version in zip(
                    entries["file"].to_pylist(), entries["version"].to_pylist(), strict=True
                ):
                    owners[number].missing.pop(version, None)
                searches += [search for search in owners if search.missing]
                yield batch

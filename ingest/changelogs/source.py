"""The `changelogs` source: the fewest files that hold an entry for every shipped version."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ingest import addresses
from ingest.addresses import Address
from ingest.cache import Cache
from ingest.changelogs.default_host import default_host
from ingest.changelogs.files import MAX_CHANGELOG_BYTES, land_files, pool_files
from ingest.changelogs.hosts import Host, LaunchpadHost, PoolHost
from ingest.changelogs.shipped import Shipped, shipped_versions
from ingest.files import read_unpacked
from ingest.formats.changelog import read_changelogs
from ingest.held import Held, IncompleteError, check_origin, read_held
from ingest.landing import Origin, landing
from ingest.web import FetchError
from warehouse.connection import fetch_value, is_warehouse, reading
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar

_PARALLEL_REQUESTS = 4
_OWNERS = {addresses.UBUNTU_CHANGELOGS: "ubuntu", addresses.DEBIAN_CHANGELOGS: "debian"}
_LAST_RELEASE_DATE = """
    select max(snapshot_date) from raw.snapshots
    where is_full_listing
    having bool_or(load_id in (select load_id from raw.binaries))
"""


@dataclass
class _Findings:
    files: list[tuple[str, Path]] = field(default_factory=list)
    # No host has these.
    absent: list[Shipped] = field(default_factory=list)
    # Nothing is known about these.
    failed: list[tuple[Shipped, FetchError]] = field(default_factory=list)


def ingest_changelogs(
    address: Address | None, launchpad: str | None, cache: Cache, *, replace: bool = False
) -> None:
    last_release_date = None
    if is_warehouse():
        with reading() as connection:
            last_release_date = fetch_value(connection, _LAST_RELEASE_DATE)
    if last_release_date is None:
        raise UserError("No indices are loaded. Run `distrocast ingest archive` first.")
    held = read_held()
    address = address or default_host(held.distribution, cache)
    origin = _origin(address, held)
    check_origin(origin)

    if isinstance(address, Path):
        base, findings = address, _Findings(pool_files(address))
    else:
        with reading() as connection:
            packages = shipped_versions(connection)
        base, findings = cache.root, _fetch_all(packages, _hosts(address, launchpad, cache))
    failure = findings.failed[0][1] if findings.failed else None
    if not findings.files and not failure:
        raise UserError(f"{address} has none of the changelogs. It should be what holds pool/.")

    with (
        landing(replace=replace) as transaction,
        transaction.load(origin, base, failure=failure) as load,
    ):
        land_files(load, findings.files)
        # What was uploaded after the newest indices is in no version that they list.
        load.cover("uploads", None, min(last_release_date, load.loaded_at.date()))
        missed = [(shipped, "no_changelog", "no host has it") for shipped in findings.absent]
        missed += [(shipped, "not_fetched", str(error)) for shipped, error in findings.failed]
        load.add_rows(
            "rejects",
            [
                (f"{package}_{version}", None, package, reason, detail)
                for (package, version, _), reason, detail in missed
            ],
        )
    if failure:
        raise IncompleteError(f"{len(findings.failed):,} of the changelogs", failure)


def _origin(address: Address, held: Held) -> Origin:
    if owner := _OWNERS.get(str(address)):
        return Origin("changelogs", str(address), owner)
    return Origin("changelogs", str(address), held.distribution, is_simulated=held.is_simulated)


def _hosts(url: str, launchpad: str | None, cache: Cache) -> list[Host]:
    # Launchpad is not told the package names of some other archive.
    if url == addresses.UBUNTU_CHANGELOGS:
        launchpad = launchpad or addresses.LAUNCHPAD
    return [PoolHost(url, cache), *([LaunchpadHost(launchpad, cache)] if launchpad else [])]


def _fetch_all(packages: list[list[Shipped]], hosts: Sequence[Host]) -> _Findings:
    cached = sum(any(host.cached(newest) for host in hosts) for newest, *_ in packages)
    note(
        f"{len(packages):,} packages shipped {sum(map(len, packages)):,} versions. "
        f"The newest changelog of {cached:,} is in the cache."
    )
    findings = _Findings()
    pool = ThreadPoolExecutor(_PARALLEL_REQUESTS)
    try:
        with progress_bar("Fetching changelogs") as report:
            # In a fixed order, a few broken neighbours would pass for an outage on every run.
            shuffled = random.sample(packages, len(packages))
            results = pool.map(lambda versions: _fetch_package(versions, hosts), shuffled)
            for done, result in enumerate(results, start=1):
                report(done, len(packages))
                findings.files += result.files
                findings.absent += result.absent
                findings.failed += result.failed
    finally:
        pool.shutdown(cancel_futures=True)
    # A host that has nothing at all is set up wrongly, and may be mended before the next run.
    if not findings.files:
        hosts[0].forget_absences()
    findings.files.sort()
    return findings


def _fetch_package(versions: list[Shipped], hosts: Sequence[Host]) -> _Findings:
    findings = _Findings()
    entries: set[str] = set()
    # The file that failed probably holds the older versions, so from its host on none is asked.
    asked = hosts
    for shipped in versions:
        for position, host in enumerate(hosts):
            if shipped.version in entries:
                break
            try:
                path = host.fetch(shipped) if host in asked else host.cached(shipped)
            except FetchError as error:
                findings.failed.append((shipped, error))
                asked = hosts[:position]
            else:
                if path:
                    findings.files.append((shipped.package, path))
                    entries |= _versions_in(path)
    if not findings.failed:
        findings.absent = [shipped for shipped in versions if shipped.version not in entries]
    return findings


def _versions_in(path: Path) -> set[str]:
    entries = read_changelogs([read_unpacked(path, MAX_CHANGELOG_BYTES)]).entries
    return set(entries["version"].to_pylist())

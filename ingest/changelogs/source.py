"""The `changelogs` source: lands the changelogs of the loaded indices' packages."""

from pathlib import Path

from ingest import addresses
from ingest.addresses import Address
from ingest.cache import Cache
from ingest.changelogs.default_host import default_host
from ingest.changelogs.files import land_batches, land_pool
from ingest.changelogs.hosts import Host, LaunchpadHost, PoolHost
from ingest.changelogs.search import Findings, fetch_all
from ingest.changelogs.shipped import shipped_versions
from ingest.held import Held, IncompleteError, check_origin, read_held
from ingest.landing import Origin, landing
from warehouse.connection import fetch_value, is_warehouse, reading
from warehouse.errors import UserError

_OWNERS = {addresses.UBUNTU_CHANGELOGS: "ubuntu", addresses.DEBIAN_CHANGELOGS: "debian"}
_ANY_FILE = "from raw.files where load_id = 'changelogs' limit 1"
_LAST_RELEASE_DATE = """
    select max(snapshot_date) from raw.snapshots
    where is_full_listing
    having bool_or(load_id in (select load_id from raw.binaries))
"""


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
        base, findings = address, Findings()
    else:
        with reading() as connection:
            packages = shipped_versions(connection)
        base, findings = cache.root, fetch_all(packages, _hosts(address, launchpad, cache))
    failure = findings.failed[0][1] if findings.failed else None

    with (
        landing(replace=replace) as transaction,
        transaction.load(origin, base, failure=failure) as load,
    ):
        if isinstance(address, Path):
            land_pool(load, address)
        land_batches(load, findings.batches)
        if not (failure or load.rows(_ANY_FILE)):
            raise UserError(f"{address} has none of the changelogs. It should be what holds pool/.")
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

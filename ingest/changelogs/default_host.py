"""Where changelogs come from when the user names no address."""

from pathlib import Path

from ingest import addresses
from ingest.addresses import read_url
from ingest.cache import Cache
from ingest.suites import read_suite
from warehouse.connection import reading
from warehouse.errors import UserError

_NEWEST_RELEASE_FILE = """
    select location, file_name
    from raw.loads inner join raw.files using (load_id) inner join raw.snapshots using (load_id)
    where source = 'archive' and file_name like 'dists/%Release'
    order by snapshot_date desc
    limit 1
"""


def default_host(distribution: str | None, cache: Cache) -> str:
    declared = _declared_pattern(cache)
    if declared and declared != "no":
        return read_url(declared, "The Changelogs field of Release")
    if not declared and distribution == "debian":
        return addresses.DEBIAN_CHANGELOGS
    if not declared and distribution in ("ubuntu", None):
        return addresses.UBUNTU_CHANGELOGS
    raise UserError("The loaded archive names no changelog host. Pass `changelogs` one with --url.")


def _declared_pattern(cache: Cache) -> str | None:
    with reading() as connection:
        row = connection.execute(_NEWEST_RELEASE_FILE).fetchone()
    if row is None:
        return None
    location, file_name = row
    mirror = cache.folder("archive", location) if "://" in location else Path(location)
    # The mirror or the cache may be gone since the indices were loaded.
    if not (mirror / file_name).is_file():
        return None
    return read_suite(mirror, Path(file_name).parent.relative_to("dists").as_posix()).changelogs

"""The versions to ask for, from the loaded indices. The models need not be built yet."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from debian.debian_support import Version

from warehouse.connection import Connection
from warehouse.errors import UserError

_LISTINGS = """
    with listings as (
        select load_id, snapshot, package, source_version as version, component, false as is_source
        from raw.binaries
        union
        select load_id, snapshot, package, version,
            coalesce(nullif(split_part(directory, '/', 2), ''), component), true
        from raw.source_packages
        where not is_extra_source_only
    )
    select
        package,
        coalesce(list(distinct version) filter (is_source), list(distinct version)),
        -- A source in main may build binaries in universe, but not the other way round.
        list(component order by is_source desc, component != 'main', component)
    from listings
    inner join raw.snapshots using (load_id, snapshot)
    where is_full_listing
    group by package, snapshot, snapshot_date
    having not bool_and(is_source)
    order by package, snapshot_date desc, snapshot
"""


class Shipped(NamedTuple):
    package: str
    version: str
    # Where its changelog may be filed, likeliest first.
    components: list[str]


def shipped_versions(connection: Connection) -> list[list[Shipped]]:
    """For each package its distinct versions, that of the newest release first."""
    components: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for package, versions, places in connection.execute(_LISTINGS).fetchall():
        components[package][_highest(package, versions)] += places
    return [
        [
            # A source that changed component may be filed under the other one.
            Shipped(package, version, list(dict.fromkeys(chain(places, *by_version.values()))))
            for version, places in by_version.items()
        ]
        for package, by_version in components.items()
    ]


def _highest(package: str, versions: list[str]) -> str:
    try:
        return max(versions, key=Version) if len(versions) > 1 else versions[0]
    except ValueError as error:
        raise UserError(f"The indices list {package} twice, and one has an {error}.") from error

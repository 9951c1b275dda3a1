"""What the warehouse holds already, which decides what a service is asked for."""

from dataclasses import dataclass, field
from datetime import date

from ingest.landing import Origin, refuse_mixing
from warehouse.connection import fetch_column, is_warehouse, reading
from warehouse.errors import UserError


class IncompleteError(UserError):
    """Part of a source could not be fetched, and the rest is stored."""

    def __init__(self, missing: str, cause: object) -> None:
        super().__init__(
            f"{missing} could not be fetched. First cause: {cause}\n"
            "The rest is loaded. Run the same command again to fetch only what is missing, or go "
            "on without it: `distrocast build`, then `distrocast forecast`."
        )


@dataclass(frozen=True)
class Held:
    # Those of the loaded indices.
    distribution: str | None = None
    is_simulated: bool = False
    # With the day of a series in development, as its bugs are wanted up to then.
    release_dates: list[date] = field(default_factory=list)
    development_series: list[str] = field(default_factory=list)


def read_held() -> Held:
    if not is_warehouse():
        return Held()
    with reading() as connection:
        ((distribution, is_simulated),) = connection.execute(
            "select max(distribution), bool_or(is_simulated) from raw.loads"
            " where source = 'archive'"
        ).fetchall()
        dates = fetch_column(
            connection,
            "select release_date from raw.releases"
            " union select snapshot_date from raw.snapshots where is_full_listing",
        )
        in_development = fetch_column(
            connection,
            "select snapshot from raw.snapshots anti join raw.releases using (load_id)"
            " where is_full_listing order by snapshot_date",
        )
    return Held(distribution, bool(is_simulated), sorted(dates), in_development)


def check_origin(origin: Origin) -> None:
    """Refuse before a long download what would be refused after it."""
    if is_warehouse():
        with reading() as connection:
            refuse_mixing(connection, origin)

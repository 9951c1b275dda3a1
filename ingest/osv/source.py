"""The `osv` source: lands a dump's records. The models match them to the loaded packages."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path

from ingest.addresses import Address
from ingest.cache import Cache
from ingest.formats.osv import Record, read_entries, read_record
from ingest.held import check_origin
from ingest.landing import Load, Origin, landing
from ingest.osv.dumps import fetch_dump, opened_dump
from warehouse.errors import UserError
from warehouse.terminal import progress_bar

_NAME_COUNTS = """
    with loaded as (
        select package from raw.binaries union select package from raw.packages
        union select package from raw.uploads union select package from raw.udd_uploads
        union select package from raw.bugs union select package from raw.developers
        union select unnest([package, depends_on]) from raw.dependencies
        union select parse_filename(folder) from raw.git_folders where link_target is null
    )
    select count(*), count(*) filter (where name in (select lower(package) from loaded)),
        exists (from loaded), exists (from raw.bugs) or exists (from raw.udd_bugs)
    from (
        select distinct lower(unnest(packages)) as name from raw.osv_records where not is_withdrawn
    )
"""


def ingest_osv(
    address: Address,
    cache: Cache,
    complete_until: date | None = None,
    *,
    fresh: bool = False,
    replace: bool = False,
) -> None:
    origin = Origin("osv", str(address), covers_all=False)
    if not fresh:
        check_origin(origin)
    path = fetch_dump(address, cache) if isinstance(address, str) else address
    with opened_dump(path) as (base, files), landing(fresh=fresh, replace=replace) as transaction:
        with transaction.load(origin, base) as load, progress_bar("Reading records") as report:
            last_day = date.min
            for done, (file, read) in enumerate(files):
                report(done, len(files))
                for record in _land_file(load, file, read):
                    times = filter(None, (record.published_at, record.modified_at))
                    last_day = max([last_day, *(t.date() for t in times if t <= load.loaded_at)])
            if last_day == date.min:
                causes = load.column(
                    "select file_name || ': ' || detail from raw.rejects where load_id = 'osv'"
                )
                cause = causes[0] if causes else "It has no *.json file, or only future dates."
                raise UserError(f"{address} holds no dated record in OSV's format. {cause}")
            # A dump was made just after its last change. Today is not over yet.
            until = min(last_day + timedelta(days=1), load.loaded_at.date())
            load.cover("bugs", None, complete_until or until)
        transaction.notes.append(_matches(*transaction.rows(_NAME_COUNTS)[0]))


def _land_file(load: Load, path: Path, read: Callable[[], bytes]) -> Iterator[Record]:
    try:
        content = read()
        entries = read_entries(content)
    except (UserError, ValueError) as error:
        load.reject(path, None, None, "unreadable_file", str(error))
        return
    name = load.record_file(path, content)
    for number, entry in enumerate(entries, start=1):
        try:
            record = read_record(entry)
        except ValueError as error:
            load.reject(path, number, None, "not_a_record", str(error))
            continue
        # Also one that does not count, as it may still tie aliases together or withdraw a CVE.
        load.add_rows("osv_records", [(name, number, *record[:-1])])
        if record.is_withdrawn:
            load.reject(path, number, None, "withdrawn", record.record_id)
        elif not record.packages:
            load.reject(path, number, None, "no_package", record.record_id)
        elif not record.published_at:
            load.reject(path, number, None, "no_readable_date", record.record_id)
        yield record


def _matches(name_count: int, match_count: int, has_packages: bool, has_reports: bool) -> str:
    if not has_packages:
        return (
            f"The records name {name_count:,} packages. None is loaded yet: they will count for "
            "the packages of the source that you load next."
        )
    both = " They count together with the bug reports, unless --signal picks one."
    return (
        f"{match_count:,} of the {name_count:,} package names in the records matched a loaded "
        f"package. The others do not count.{both if has_reports else ''}"
    )

"""What is loaded, what is missing, and what to run next."""

from distrocast.answers.forecast import require_forecast
from warehouse.builds import require_build
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection, fetch_value, format_version, reading
from warehouse.errors import UserError
from warehouse.labels import bug_word, simulated_mark
from warehouse.paths import database_path
from warehouse.present import read_present
from warehouse.terminal import print_result, say

_LOADS = """
    select
        load_id as "load",
        location,
        date_trunc('second', loaded_at) as loaded_utc,
        (select count(*) from raw.files where load_id = loads.load_id) as files
    from raw.loads
    order by loaded_at
"""
_SCOPES = """
    select load_id as "load", subject, package_count as packages,
        since_date as "from", until_date - 1 as through
    from reports.rpt_scopes order by all
"""
_RELEASES = """
    select
        release,
        release_date as "date",
        count(package) as packages,
        (select count(*) from marts.fct_dependencies as edges
            where edges.release = releases.release) as dependencies,
        sum(bug_count) as {bugs},
        count(package) - count(bug_count) as {bugs}_unknown,
        count(*) filter (developer_count > 0) as worked_on,
        count(package) - count(developer_count) as work_unknown
    from marts.dim_releases as releases left join marts.fct_package_releases using (release)
    where not is_projected
    group by release, release_date
    order by release_date
"""
_COVERAGE = """
    select
        releases.release,
        (
            select string_agg(distinct component, ',' order by component)
            from raw.binaries where lower(snapshot) = lower(releases.release)
        ) as indices,
        floor(1000 * avg((uploads.package is not null)::integer) filter (
            packages.is_listed and packages.version is not null
        )) / 10 || '%' as versions_with_changelog,
        if(is_bug_window_complete, 'complete', 'incomplete') as {bugs}_window
    from marts.dim_releases as releases
    left join marts.fct_package_releases as packages using (release)
    left join (
        select package, version from raw.changelog_entries
        union select package, version from raw.udd_uploads
    ) as uploads using (package, version)
    where not is_projected
    group by releases.release, release_date, is_bug_window_complete
    order by release_date
"""
_EXCLUSIONS = """
    select if(record_kind = 'bug', ?, record_kind) as record, reason, count(*) as "count"
    from marts.fct_exclusions group by all order by all
"""
_NO_TRACKER = (
    "No bug tracker is loaded, so the fixes that changelogs name stand in for bugs. "
    "Load reports with `distrocast ingest launchpad`, `debian` or `osv`, or a bugs table."
)
_WAYS_TO_LOAD = {
    "select count(bug_count) from marts.fct_package_releases": "No complete bug window. "
    "Load reports with `distrocast ingest launchpad`, `debian` or `osv`, or a bugs table.",
    "select count(*) from marts.fct_package_developers": "No developers. "
    "Load uploads with `distrocast ingest changelogs`, a `system`, or an uploads or "
    "developers table.",
    "select count(*) from marts.fct_dependencies": "No dependencies. "
    "Load indices with `distrocast ingest archive`, or a dependencies table.",
}


def status(db: DatabaseOption = None) -> None:
    """Show what is loaded, what is missing, what was not counted, and what to run next."""
    with reading() as connection:
        say(f"{database_path()}, format {format_version(connection)}{simulated_mark(connection)}")
        print_result(connection.execute(_LOADS), title="Loaded")
        try:
            require_build(connection)
        except UserError as error:
            say(f"\n{error}")
            return
        print_result(connection.execute(_SCOPES), title="What each load speaks for")
        word = bug_word(connection)
        heading = word.replace(" ", "_")
        print_result(connection.execute(_RELEASES.format(bugs=heading)), title="Releases")
        print_result(connection.execute(_COVERAGE.format(bugs=heading)), title="Coverage")
        if fetch_value(connection, "select count(*) from marts.fct_exclusions"):
            result = connection.execute(_EXCLUSIONS, ["fix" if word == "fixes" else "bug"])
            print_result(result, title="Not counted (each is a row of marts.fct_exclusions)")
        say("")
        for advice in loading_advice(connection):
            say(advice)
        say(read_present(connection).explanation)
        say(_forecast_line(connection))


def loading_advice(connection: Connection) -> list[str]:
    """What is missing, and how to load it."""
    missing = [text for query, text in _WAYS_TO_LOAD.items() if not fetch_value(connection, query)]
    return [_NO_TRACKER, *missing] if bug_word(connection) == "fixes" else missing


def _forecast_line(connection: Connection) -> str:
    try:
        forecast = require_forecast(connection)
    except UserError as error:
        return str(error)
    tasks = {"bugs": bug_word(connection), "developers": "developers"}
    made = [word for task, word in tasks.items() if forecast.has(task)]
    return f"Forecast for {forecast.present.span}: {' and '.join(made) or 'nothing'}."

"""What is loaded, what is missing, and what to run next."""

from distrocast.answers.lists import forecast_release
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_value, format_version, reading
from warehouse.errors import UserError
from warehouse.labels import bug_word, simulated_mark
from warehouse.paths import database_path
from warehouse.terminal import print_result, say

_LOADS = """
    select
        load_id as "load",
        location,
        date_trunc('second', loaded_at) as loaded_utc,
        (select count(*) from raw.files where load_id = loads.load_id) as files,
        max(complete_until_date - 1) filter (subject = 'uploads') as uploads_through,
        max(complete_until_date - 1) filter (subject = 'bugs') as bugs_through
    from raw.loads left join raw.coverage using (load_id)
    group by load_id, location, loaded_at
    order by loaded_at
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
    left join (select distinct package, version from raw.changelog_entries) as uploads
        using (package, version)
    where not is_projected
    group by releases.release, release_date, is_bug_window_complete
    order by release_date
"""
_EXCLUSIONS = """
    select if(record_kind = 'bug', ?, record_kind) as record, reason, count(*) as "count"
    from marts.fct_exclusions group by all order by all
"""
_WAYS_TO_LOAD = {
    "select count(bug_count) from marts.fct_package_releases": "No complete bug window. "
    "Load reports with `distrocast ingest launchpad`, or a bugs table.",
    "select count(*) from marts.fct_package_developers": "No developers. "
    "Load uploads with `distrocast ingest changelogs`, a `system`, or an uploads or "
    "developers table.",
    "select count(*) from marts.fct_dependencies": "No dependencies. "
    "Load indices with `distrocast ingest archive`, or a dependencies table.",
}


def print_status() -> None:
    with reading() as connection:
        say(f"{database_path()}, format {format_version(connection)}{simulated_mark(connection)}")
        print_result(connection.execute(_LOADS), title="Loaded")
        try:
            require_build(connection)
        except UserError as error:
            say(f"\n{error}")
            return
        word = bug_word(connection)
        print_result(connection.execute(_RELEASES.format(bugs=word)), title="Releases")
        print_result(connection.execute(_COVERAGE.format(bugs=word)), title="Coverage")
        if fetch_value(connection, "select count(*) from marts.fct_exclusions"):
            result = connection.execute(_EXCLUSIONS, ["fix" if word == "fixes" else "bug"])
            print_result(result, title="Not counted (each is a row of marts.fct_exclusions)")
        say("")
        if word == "fixes":
            say("No bug tracker is loaded, so the fixes that changelogs name stand in for bugs.")
        for query, advice in _WAYS_TO_LOAD.items():
            if not fetch_value(connection, query):
                say(advice)
        say(_forecast_line(connection, word))


def _forecast_line(connection: Connection, word: str) -> str:
    try:
        bugs, developers = (forecast_release(connection, task) for task in ("bugs", "developers"))
    except UserError as error:
        return str(error)
    return f"Forecast of {word}: {bugs or 'none'}. Forecast of developers: {developers or 'none'}."

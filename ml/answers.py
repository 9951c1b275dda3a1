"""Reads the stored forecasts for people. Imports no learner, so that a look-up is quick."""

from difflib import get_close_matches

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_value, reading
from warehouse.errors import UserError
from warehouse.labels import bug_word, note_if_simulated, simulated_mark
from warehouse.terminal import Format, print_result

SUMMARY_PACKAGE_COUNT = 10
SUMMARY_DEVELOPER_COUNT = 3
_FORECAST_TABLES = {"bugs": "ml.bug_forecast", "developers": "ml.developer_forecast"}


def print_bugs(limit: int | None, output_format: Format) -> None:
    with reading() as connection:
        _print_bugs(connection, _required_release(connection, "bugs"), limit, output_format)


def print_developers(package: str, limit: int | None, output_format: Format) -> None:
    with reading() as connection:
        release = _required_release(connection, "developers")
        if not fetch_value(connection, "from ml.developer_forecast where package = ?", package):
            raise UserError(_why_no_developers(connection, package))
        query = """
            select rank, developer, probability, releases_since_last, package, release
            from ml.developer_forecast where package = ? order by rank limit ?
        """
        title = f"Likely developers of {package} for {release}"
        _print(connection, title, output_format, query, package, limit)


def print_summary() -> None:
    """The top of each list that there is."""
    with reading() as connection:
        if release := forecast_release(connection, "bugs"):
            _print_bugs(connection, release, SUMMARY_PACKAGE_COUNT, Format.TABLE)
        if release := forecast_release(connection, "developers"):
            # For the packages above or, with no bug forecast, for those with the most people.
            query = """
                with shown as (
                    select package, min(bugs.rank) as bug_rank, count(*) as candidate_count
                    from ml.developer_forecast left join ml.bug_forecast as bugs using (package)
                    group by package
                    order by bug_rank, candidate_count desc, package
                    limit ?
                )
                select package, rank, developer, probability
                from ml.developer_forecast join shown using (package)
                where rank <= ?
                order by bug_rank, candidate_count desc, package, rank
            """
            limits = (SUMMARY_PACKAGE_COUNT, SUMMARY_DEVELOPER_COUNT)
            _print(connection, f"Likely developers for {release}", Format.TABLE, query, *limits)


def forecast_release(connection: Connection, task: str) -> str | None:
    """The release that a current forecast is for, or None if the task had no data."""
    if require_build(connection) != run_fingerprint(connection, "forecast", task):
        raise UserError("There is no forecast for the current data. Run `distrocast forecast`.")
    release: str | None = fetch_value(connection, f"select release from {_FORECAST_TABLES[task]}")
    return release


def _required_release(connection: Connection, task: str) -> str:
    if release := forecast_release(connection, task):
        return release
    raise UserError(f"The loaded data allows no forecast of {task}. See `distrocast status`.")


def _print_bugs(connection: Connection, release: str, limit: int | None, form: Format) -> None:
    word = bug_word(connection)
    query = f"""
        select rank, package, expected_bugs as expected_{word},
            previous_bug_count as previous_{word}, release
        from ml.bug_forecast order by rank limit ?
    """
    _print(connection, f"Most {word} expected after {release}", form, query, limit)


def _print(connection: Connection, title: str, form: Format, query: str, *values: object) -> None:
    if form is not Format.TABLE:
        note_if_simulated(connection)
    title += simulated_mark(connection)
    print_result(connection.execute(query, values), form, title)


def _why_no_developers(connection: Connection, package: str) -> str:
    rows = connection.sql("select distinct package from marts.fct_package_releases order by 1")
    packages = [name for (name,) in rows.fetchall()]
    if package in packages:
        return f"{package} has no candidates: nobody is known to have worked on it, or it is gone."
    source = fetch_value(
        connection, "select min(package) from raw.binaries where binary_name = ?", package
    )
    close = [source] if source else get_close_matches(package.lower(), packages)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    return f"There is no source package {package}.{hint}"

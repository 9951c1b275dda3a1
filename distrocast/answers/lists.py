"""Prints the stored forecasts. Imports no learner, so that a look-up is quick."""

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_value, reading
from warehouse.errors import UserError
from warehouse.labels import bug_word, print_answer
from warehouse.terminal import Format, note

# SQL that tests the column `package`, and its parameters.
Condition = tuple[str, list[object]]

SUMMARY_PACKAGE_COUNT = 10
SUMMARY_DEVELOPER_COUNT = 3
_EVERY_PACKAGE: Condition = ("true", [])
_NO_MATCH = "None. A filter on something that is not loaded matches nothing."
_FORECAST_TABLES = {
    "bugs": "ml.bug_forecast",
    "developers": "ml.developer_forecast",
    # Far quicker to read than the list that is made of it.
    "attention": "reports.rpt_attention_parts join marts.dim_releases using (release_index) "
    "where command = 'forecast'",
}
_SIGNAL = "(select any_value(bug_signal) from marts.dim_releases) as bug_signal"


def forecast_release(connection: Connection, task: str) -> str | None:
    """The release that a current forecast is for, or None if the task had no data."""
    if require_build(connection) != run_fingerprint(connection, "forecast", "bugs"):
        raise UserError("There is no forecast for the current data. Run `distrocast forecast`.")
    release: str | None = fetch_value(connection, f"select release from {_FORECAST_TABLES[task]}")
    return release


def required_release(connection: Connection, task: str) -> str:
    if release := forecast_release(connection, task):
        return release
    raise UserError(f"The loaded data allows no forecast of {task}. See `distrocast status`.")


def print_attention(
    connection: Connection, limit: int | None, form: Format, condition: Condition = _EVERY_PACKAGE
) -> None:
    release, word = required_release(connection, "attention"), bug_word(connection)
    shown = f"""
        rank, package, expected_bugs::decimal(18, 1) as {word},
        transitive_dependent_count as reach,
        round(100 * no_upload_probability)::int as "idle %",
        last_uploaded_at::date as "last upload", carrier_count as people, helpers as ask
    """
    query = f"""
        select {shown if form is Format.TABLE else f"*, {_SIGNAL}"}
        from reports.rpt_attention where {condition[0]} order by rank limit ?
    """
    title = f"Most in need of help after {release}"
    print_answer(connection, title, form, query, [*condition[1], limit], _NO_MATCH)
    if form is Format.TABLE:
        note(
            f"{word}: expected. reach: packages that depend on it, directly or not. idle: the "
            "chance of no upload in the same six months. people: who worked on it in the last five "
            "releases. A dash is not known from the loaded data.",
            "dim",
        )
        if word == "fixes":
            note(
                "Fixes need uploads, so a long-abandoned package ranks too low. Load bug reports.",
                "dim",
            )


def print_bugs(
    connection: Connection,
    limit: int | None,
    form: Format,
    condition: Condition = _EVERY_PACKAGE,
    risers: bool = False,
) -> None:
    release, word = required_release(connection, "bugs"), bug_word(connection)
    shown = f"""
        {"rise, " if risers else ""} rank, package, expected_bugs::decimal(18, 1) as {word},
        low || ' to ' || high as "80% range", reason
    """
    query = f"""
        select {shown if form is Format.TABLE else f"*, {_SIGNAL}"}
        from reports.rpt_bug_forecast where {condition[0]}
        {"and rise > 0 order by rise desc," if risers else "order by"} rank limit ?
    """
    title = f"Biggest risers in {word} before" if risers else f"Most {word} expected after"
    print_answer(connection, f"{title} {release}", form, query, [*condition[1], limit], _NO_MATCH)


def print_summary() -> None:
    """The top of each list that there is."""
    with reading() as connection:
        if forecast_release(connection, "attention"):
            print_attention(connection, SUMMARY_PACKAGE_COUNT, Format.TABLE)
        if forecast_release(connection, "bugs"):
            print_bugs(connection, SUMMARY_PACKAGE_COUNT, Format.TABLE)
        if release := forecast_release(connection, "developers"):
            # For the packages with the most bugs or, with no bug forecast, the most need.
            query = """
                with shown as (
                    select package, coalesce(bugs.rank, attention.rank) as place
                    from reports.rpt_attention as attention
                    left join reports.rpt_bug_forecast as bugs using (package)
                    where helpers != [] order by place, package limit ?
                )
                select package, developer, round(100 * probability)::int as "chance %", reason
                from reports.rpt_developer_forecast join shown using (package)
                where role != 'gone quiet'
                qualify row_number() over (partition by package order by rank, developer) <= ?
                order by place, package, rank
            """
            limits = [SUMMARY_PACKAGE_COUNT, SUMMARY_DEVELOPER_COUNT]
            title = f"Likely developers for {release}"
            print_answer(connection, title, Format.TABLE, query, limits, "Nobody is active.")

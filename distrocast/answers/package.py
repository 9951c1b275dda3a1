"""`distrocast package`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from distrocast.answers import options
from distrocast.answers.lists import answering
from distrocast.answers.names import find_package
from distrocast.answers.people import print_people
from warehouse.cells import json_records
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection, columns_and_rows, fetch_value
from warehouse.labels import note_if_simulated, print_answer, simulated_mark
from warehouse.present import Present
from warehouse.terminal import Format, say

_TABLE_ROW_COUNT = 10


class Part(StrEnum):
    SUMMARY = "summary"
    HISTORY = "history"
    NEIGHBOURS = "neighbours"
    PEOPLE = "people"
    BUGS = "bugs"


_QUERIES = {
    Part.SUMMARY: """
        select packages.*, attention.rank as attention_rank, bugs.rank as bug_rank,
            bugs.release as bug_release, (select as_of_date from marts.dim_present) as as_of_date,
            bugs.expected_bugs, bugs.low, bugs.high, bugs.reason, attention.no_upload_probability,
            attention.neglect_probability, attention.orphan_probability, attention.is_orphaned,
            attention.reason as attention_reason
        from reports.rpt_packages as packages
        left join reports.rpt_attention as attention using (package)
        left join reports.rpt_bug_forecast as bugs using (package)
        where package = $package
    """,
    Part.HISTORY: """
        select release, if(is_listed, version, null) as version, bug_count, (
            select list(developer order by upload_count desc, developer)
            from marts.fct_package_developers as people
            where people.package = $package and people.release = releases.release
        ) as developers
        from marts.fct_package_releases join marts.dim_releases as releases using (release)
        where package = $package and release_date <= (select until_date from marts.dim_present)
            and (is_listed or bug_count is not null or developer_count is not null)
        order by release_index desc
    """,
    Part.NEIGHBOURS: """
        with edges as (
            select if(package = $package, 'dependency', 'dependent') as role,
                if(package = $package, depends_on, package) as package, via
            from reports.rpt_dependencies where $package in (package, depends_on)
        )
        select role, package, via, expected_bugs
        from edges left join reports.rpt_bug_forecast using (package)
        order by expected_bugs desc, package, role
    """,
    Part.PEOPLE: """
        select * exclude (package) from reports.rpt_developer_forecast
        where package = $package order by rank, developer
    """,
    Part.BUGS: """
        select release, created_at::date as "date", bug_id, url
        from marts.fct_bugs where package = $package
            and created_at < (select as_of_date from marts.dim_present)
        order by created_at desc, bug_id
    """,
}


def package(
    name: options.PackageArgument,
    part: Annotated[
        Part | None, typer.Option(help="Only this part, in full. Default for csv: history.")
    ] = None,
    output_format: options.FormatOption = Format.TABLE,
    db: DatabaseOption = None,
) -> None:
    """Show a package: its forecast, history, neighbours, people, and links to its bugs."""
    with answering() as (connection, present):
        values = {"package": find_package(connection, name)}
        if part or output_format is Format.CSV:
            part = part or Part.HISTORY
            title = f"{values['package']}: {part}"
            print_answer(connection, title, output_format, _QUERIES[part], values, "None.")
        elif output_format is Format.JSON:
            note_if_simulated(connection)
            parts = {str(each): _records(connection, _QUERIES[each], values) for each in Part}
            (summary,) = parts.pop(Part.SUMMARY)
            print(json.dumps({**summary, **parts}, indent=2, default=str))
        else:
            _print_package(connection, values, present)


def _records(connection: Connection, query: str, values: dict[str, str]) -> list[dict[str, object]]:
    result = connection.execute(query, values)
    return json_records(*columns_and_rows(result))


def _print_package(connection: Connection, values: dict[str, str], present: Present) -> None:
    query = "select bug_signal from reports.rpt_packages where package = ?"
    word = "fixes" if fetch_value(connection, query, values["package"]) == "fixes" else "bugs"
    say(f"{values['package']}, as of {present.day}{simulated_mark(connection)}", "bold")
    query = f"""
        select nullif(status, 'present') as status,
            version, component, section, maintainer, size_bytes as "size in bytes",
            dependent_count || ' direct, ' || transitive_dependent_count || ' in all' as dependents,
            last_uploaded_at::date || coalesce(' by ' || last_uploader, '')
                as "last {present.upload_noun}",
            carrier_count as "people in 30 months", attention_rank as "attention rank",
            attention_reason as evidence,
            round(100 * neglect_probability)::int || '%' as "chance of neglect",
            round(100 * orphan_probability)::int || '%' as "chance of orphaning",
            round(expected_bugs, 1) || ' by {present.until} (80%: ' || low || ' to '
                || high || '), rank ' || bug_rank as "expected {word}",
            reason, round(100 * no_upload_probability)::int || '%' as "chance of no upload"
        from ({_QUERIES[Part.SUMMARY]})
    """
    for label, value in _records(connection, query, values)[0].items():
        if value is not None:
            say(f"  {label + ':':25}{value}")
    tables = {
        Part.HISTORY: ("Latest releases", f"* rename (bug_count as {word})"),
        Part.NEIGHBOURS: (
            f"Neighbours with the most {word} expected",
            f"role, package, via, expected_bugs::decimal(18, 1) as {word}",
        ),
        Part.BUGS: (f"Latest {word}", "* rename (bug_id as id)"),
    }
    for part, (title, columns) in tables.items():
        query = f"select {columns} from ({_QUERIES[part]}) limit {_TABLE_ROW_COUNT}"
        print_answer(
            connection, f"{title} (all: --part {part})", Format.TABLE, query, values, "None."
        )
    print_people(connection, values["package"], present, [], _TABLE_ROW_COUNT)

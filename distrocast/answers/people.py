"""`distrocast developers` and `distrocast developer`."""

from typing import Annotated

import typer

from distrocast.answers import options
from distrocast.answers.leavers import leave_out, without_phrase
from distrocast.answers.lists import answering
from distrocast.answers.names import find_developer, find_package
from distrocast.answers.options import Filters, row_limit
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection, fetch_column, fetch_value
from warehouse.labels import print_answer
from warehouse.present import Present
from warehouse.terminal import Format, note, say

SUGGESTIONS = "from chances where package = $package order by rank, developer"
_ABSENT_TITLES = {
    "gone quiet": "Gone quiet, so not suggested",
    "not seen lately": "Earlier developers, with when they were last seen on a loaded package",
}
_ABSENT_NAME_COUNT = 5


def developers(
    package: options.PackageArgument,
    without: options.WithoutOption = None,
    limit: options.LimitOption = None,
    output_format: options.FormatOption = Format.TABLE,
    db: DatabaseOption = None,
) -> None:
    """List who is on a package now, and who could take it over.

    The chance is that the person works on it in the next six months, given that anybody does.
    Load is the packages that they work on now. Bots, teams and people who opted out are left out.
    """
    with answering("developers") as (connection, present):
        source = find_package(connection, package)
        count = row_limit(limit, output_format)
        if output_format is Format.TABLE:
            print_people(connection, source, present, without or [], count)
        else:
            leave_out(connection, without or [])
            values = {"package": source, "limit": count}
            query = f"from ({SUGGESTIONS}) where role != 'gone quiet' limit $limit"
            print_answer(connection, "", output_format, query, values)
            if reason := why_people_are_unknown(connection, source, present):
                note(reason)


def why_people_are_unknown(connection: Connection, package: str, present: Present) -> str | None:
    query = "select (status, carrier_count is null) from reports.rpt_packages where package = ?"
    status, is_unknown = fetch_value(connection, query, package)
    if status != "present":
        return f"{package} is not forecast: as of {present.day}, it is {status}."
    if is_unknown:
        return (
            f"The uploads of {package} are not loaded up to {present.day}: its people are unknown."
        )
    return None


def print_people(
    connection: Connection, package: str, present: Present, without: list[str], limit: int | None
) -> None:
    leavers = leave_out(connection, without)
    if reason := why_people_are_unknown(connection, package, present):
        say(f"\n{reason}")
        return
    values = {"package": package}
    subject = f"{package}, {present.span}{without_phrase(leavers)}"
    for role, title, if_none in (
        (
            "there now",
            "There now",
            f"No{' other' * bool(leavers)} person was seen on it since {present.active_since}.",
        ),
        ("could take over", "Could take over", "No candidate was found."),
    ):
        query = f"""
            select developer, round(100 * probability)::int as "chance %",
                package_count as load, relation, reason
            from ({SUGGESTIONS}) where role = $role order by rank, developer limit $limit
        """
        parameters = values | {"role": role, "limit": limit}
        print_answer(connection, f"{title}: {subject}", Format.TABLE, query, parameters, if_none)
    for role, title in _ABSENT_TITLES.items():
        query = f"""
            select developer || ' (' || last_seen_date || ')' from ({SUGGESTIONS})
            where role = $role order by rank
        """
        if rows := connection.execute(query, values | {"role": role}).fetchall():
            names = ", ".join(name for (name,) in rows[:_ABSENT_NAME_COUNT])
            more = (
                f" and {len(rows) - _ABSENT_NAME_COUNT} more" if rows[_ABSENT_NAME_COUNT:] else ""
            )
            say(f"\n{title}: {names}{more}.")
    query = """
        select count(*)
        from reports.rpt_package_carriers join reports.rpt_developers using (developer)
        where package = ? and is_current and is_opted_out
    """
    if hidden_count := fetch_value(connection, query, package):
        say(f"\nOf those there now, {hidden_count} more opted out of being named.")
    if leavers:
        if fetch_value(connection, "from deserted where package = ?", package):
            say(f"\n{package} would be left with nobody.")
        say("The chances are given that somebody else works on it.", "dim")


def developer(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name or address of theirs.")],
    limit: options.LimitOption = None,
    output_format: options.FormatOption = Format.TABLE,
    maintainer: options.MaintainerOption = None,
    component: options.ComponentOption = None,
    section: options.SectionOption = None,
    pattern: options.PatternOption = None,
    names_file: options.NamesOption = None,
    installed: options.InstalledOption = False,
    root: options.RootOption = None,
    db: DatabaseOption = None,
) -> None:
    """List the packages that depend on one person alone, and those that they would suit.

    Alone means that nobody else has worked on the package in the last 30 months.
    """
    filters = Filters(maintainer, component, section, pattern, names_file, installed, root)
    with answering("developers") as (connection, _):
        person = find_developer(connection, name)
        condition, values = filters.condition(connection)
        query = f"""
            with packages as (
                select 'alone' as relation, developer, package, null::double as probability,
                    'last worked on it on ' || last_worked_date as reason
                from reports.rpt_package_carriers where is_alone
                union all
                select 'would suit', developer, package, probability, reason
                from reports.rpt_developer_forecast, training.build
                where role = 'could take over' and relation != 'maintainer'
                    and round(100 * probability) >= round(100 * least_chance)
            )
            select packages.*, attention.rank as attention_rank
            from packages left join reports.rpt_attention as attention using (package)
            where developer = ? and {condition}
            qualify row_number() over (
                partition by relation order by probability desc, attention_rank, package
            ) <= coalesce(?, 1e18)
            order by relation, probability desc, attention_rank, package
        """
        parameters = [person, *values, row_limit(limit, output_format)]
        if output_format is Format.TABLE:
            _print_developer(connection, person, query, parameters)
        else:
            print_answer(connection, "", output_format, query, parameters)


def _print_developer(connection: Connection, person: str, query: str, values: list[object]) -> None:
    parts = {
        f"Packages that depend on {person} alone": "attention_rank, reason {} 'alone'",
        f"Packages that {person} would suit": 'round(100 * probability)::int as "chance %", '
        "attention_rank, reason {} 'would suit'",
    }
    for title, columns in parts.items():
        shown = "select package, " + columns.format(f"from ({query}) where relation =")
        print_answer(connection, title, Format.TABLE, shown, values, "None.")
    for remark in fetch_column(
        connection,
        """
        select case
            when is_opted_out then developer || ' has opted out of suggestions.'
            when not is_active
                then developer || ' has gone quiet since ' || last_seen_date || '.'
            else developer || ' was last seen on a loaded package on ' || last_seen_date || '.'
        end
        from reports.rpt_developers where developer = ? and (is_opted_out or is_active is not true)
        """,
        person,
    ):
        note(remark)

"""`distrocast developers` and `distrocast developer`."""

from typing import Annotated

import typer

from distrocast.answers.filters import Filters
from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.names import find_developer, find_package
from distrocast.answers.people import (
    ask_developer,
    ask_developers,
    gather_people,
    why_people_are_unknown,
)
from distrocast.commands import options
from distrocast.commands.options import row_limit
from distrocast.commands.printing import answering, print_answer, without_phrase
from warehouse.commands import DatabaseOption
from warehouse.connection import fetch_column, fetch_value
from warehouse.terminal import Format, say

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
    count = row_limit(limit, output_format)
    with answering() as forecast:
        if output_format is Format.TABLE:
            forecast.require("developers")
            print_people(forecast, find_package(forecast.connection, package), without or [], count)
        else:
            answer = ask_developers(forecast, package, count, without or [])
            print_answer(forecast, answer, output_format)


def print_people(forecast: Forecast, package: str, without: list[str], limit: int | None) -> None:
    connection, present = forecast.connection, forecast.present
    leavers = gather_people(connection, package, without)
    if reason := why_people_are_unknown(connection, package, present):
        say(f"\n{reason}")
        return
    subject = f"{package}, {present.span}{without_phrase(leavers)}"
    for role, title, if_none in (
        (
            "there now",
            "There now",
            f"No{' other' * bool(leavers)} person was seen on it since {present.active_since}.",
        ),
        ("could take over", "Could take over", "No candidate was found."),
    ):
        query = """
            select developer, round(100 * probability)::int as "chance %",
                package_count as load, relation, reason
            from own_people where role = ? order by rank, developer limit ?
        """
        answer = Answer(query, [role, limit])
        print_answer(forecast, answer, title=f"{title}: {subject}", if_empty=if_none)
    for role, title in _ABSENT_TITLES.items():
        query = """
            select developer || ' (' || last_seen_date || ')' from own_people
            where role = ? order by rank, developer
        """
        if names := fetch_column(connection, query, role):
            rest = len(names) - _ABSENT_NAME_COUNT
            more = f" and {rest} more" if rest > 0 else ""
            say(f"\n{title}: {', '.join(names[:_ABSENT_NAME_COUNT])}{more}.")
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
    with answering() as forecast:
        condition, count = filters.condition(forecast.connection), row_limit(limit, output_format)
        answer = ask_developer(forecast, condition, name, count)
        if output_format is Format.TABLE:
            _print_developer(forecast, find_developer(forecast.connection, name), answer)
        else:
            print_answer(forecast, answer, output_format)


def _print_developer(forecast: Forecast, person: str, answer: Answer) -> None:
    forecast.connection.execute(f"create temp table theirs as {answer.query}", answer.parameters)
    chance = 'round(100 * probability)::int as "chance %",'
    for relation, title, columns in (
        ("alone", f"Packages that depend on {person} alone", ""),
        ("would suit", f"Packages that {person} would suit", chance),
    ):
        part = Answer("from theirs where relation = ?", [relation])
        shown = f"package, {columns} attention_rank, reason"
        print_answer(forecast, part, title=title, shown=shown)

"""`distrocast changes` and `distrocast scorecard`."""

from datetime import date, datetime
from typing import Annotated

import typer

from distrocast.answers import options
from distrocast.answers.lists import answering
from distrocast.answers.options import Filters
from ingest.options import day_option
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection, fetch_column
from warehouse.errors import UserError
from warehouse.labels import print_answer
from warehouse.present import Present
from warehouse.terminal import Format, note

TOP_COUNT = 25
MAKE_ONE = (
    "Each forecast is kept, so there will be one after the next load. To make one now, run "
    "`distrocast build --as-of DATE` and `distrocast forecast`, then both again without the option."
)
# Places are among the packages that pass the filters, so that a team sees its own top.
CHANGES = """
    with placed as (
        select *,
            if(rank is null, null, rank() over (order by rank)) <= {top} as is_in,
            if(previous_rank is null, null, rank() over (order by previous_rank)) <= {top} as was_in
        from reports.rpt_changes where since_date = ? and {condition}
    )
    select
        case when is_in and was_in then 'moved' when is_in then 'entered' else 'left' end as change,
        package, rank, previous_rank, {dates} reason
    from placed
    where (is_in or was_in) and (rank is distinct from previous_rank or is_in != was_in)
    order by change, coalesce(if(is_in, rank, null), previous_rank), package
"""


def changes(
    since: Annotated[
        datetime | None,
        day_option("Compare with the last forecast up to this day. Default: the one before this."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How much of the list to look at.")] = TOP_COUNT,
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
    """Show what entered, left or moved at the top of the attention list, and why."""
    filters = Filters(maintainer, component, section, pattern, names_file, installed, root)
    with answering("attention") as (connection, present):
        day = earlier_day(connection, present, since and since.date())
        condition, values = filters.condition(connection)
        dates = "" if output_format is Format.TABLE else "since_date, as_of_date,"
        query = CHANGES.format(top=top, condition=condition, dates=dates)
        title = f"Changes in the top {top}, {day or 'before'} to {present.day}"
        print_answer(connection, title, output_format, query, [day, *values], "None.")
        if day is None:
            note(f"There is no earlier forecast. {MAKE_ONE}")


def earlier_day(connection: Connection, present: Present, since: date | None) -> date | None:
    query = "select distinct as_of_date from history.forecasts where as_of_date < ? order by 1"
    days: list[date] = fetch_column(connection, query, present.day)
    if since and days and since < days[0]:
        raise UserError(f"No forecast up to {since} is kept. The earliest is of {days[0]}.")
    return max((day for day in days if not since or day <= since), default=None)


def scorecard(
    output_format: options.FormatOption = Format.TABLE, db: DatabaseOption = None
) -> None:
    """Set each earlier forecast beside what has happened since, and beside a simple baseline.

    Higher is better. A forecast whose time has not run out is scored on the days so far.
    """
    shown = """
        as_of_date as "as of", day_count || if(is_complete, '', ' so far') as days, task, metric,
        value as forecast, baseline_value as baseline, package_count as packages, baseline as "by"
    """
    query = f"select {shown if output_format is Format.TABLE else '*'} from reports.rpt_scorecard"
    with answering() as (connection, present):
        title = f"How earlier forecasts have turned out by {present.day}"
        if_empty = f"There is no earlier forecast with a known outcome. {MAKE_ONE}"
        print_answer(connection, title, output_format, query, [], if_empty)

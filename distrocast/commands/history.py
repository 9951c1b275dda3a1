"""`distrocast changes` and `distrocast scorecard`."""

from datetime import datetime
from typing import Annotated

import typer

from distrocast.answers.filters import Filters
from distrocast.answers.history import MAKE_ONE, TOP_COUNT, ask_changes, ask_scorecard, earlier_day
from distrocast.commands import options
from distrocast.commands.printing import answering, print_answer
from ingest.options import day_option
from warehouse.commands import DatabaseOption
from warehouse.terminal import Format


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
    day = since and since.date()
    with answering() as forecast:
        answer = ask_changes(forecast, filters.condition(forecast.connection), day, top)
        span = f"{earlier_day(forecast, day) or 'before'} to {forecast.present.day}"
        title, shown = f"Changes in the top {top}, {span}", "* exclude (since_date, as_of_date)"
        print_answer(forecast, answer, output_format, title=title, shown=shown)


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
    if_empty = f"There is no earlier forecast with a known outcome. {MAKE_ONE}"
    with answering() as forecast:
        title = f"How earlier forecasts have turned out by {forecast.present.day}"
        print_answer(
            forecast, ask_scorecard(), output_format, title=title, shown=shown, if_empty=if_empty
        )

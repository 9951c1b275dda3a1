"""`distrocast attention` and `distrocast bugs`."""

from typing import Annotated

import typer

from distrocast.answers.filters import Filters
from distrocast.answers.rankings import Order, ask_attention, ask_bugs
from distrocast.commands import options
from distrocast.commands.lists import print_attention, print_bugs
from distrocast.commands.options import row_limit
from distrocast.commands.printing import answering
from warehouse.commands import DatabaseOption
from warehouse.terminal import Format


def attention(
    sort: Annotated[
        Order, typer.Option(help="By one part of the rank, or by the chance of being orphaned.")
    ] = Order.RANK,
    without: options.WithoutOption = None,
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
    """List the packages that need help most, why, and whom to ask.

    A package ranks high if a bug in it is likely to wait for an upload, and many others need it.
    With no bug reports, it ranks high if its people have long been absent. With --without, the
    packages that would be left with nobody come first.
    """
    filters = Filters(maintainer, component, section, pattern, names_file, installed, root)
    with answering() as forecast:
        condition, count = filters.condition(forecast.connection), row_limit(limit, output_format)
        answer = ask_attention(forecast, condition, count, sort, without or [])
        print_attention(forecast, answer, output_format)


def bugs(
    risers: Annotated[
        bool,
        typer.Option("--risers", help="Order by how much the count rose in the last six months."),
    ] = False,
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
    """List the packages that are expected to draw the most bugs.

    Where no bug tracker speaks for a package, it counts the fixes that uploads name, and says so.
    """
    filters = Filters(maintainer, component, section, pattern, names_file, installed, root)
    with answering() as forecast:
        condition, count = filters.condition(forecast.connection), row_limit(limit, output_format)
        answer = ask_bugs(forecast, condition, count, risers=risers)
        print_bugs(forecast, answer, output_format, risers=risers)

"""`distrocast plan`."""

from typing import Annotated

import typer

from distrocast.answers.filters import Filters
from distrocast.answers.plan import MAX_PER_PERSON, PACKAGE_COUNT, ask_plan
from distrocast.arguments import MAX_COUNT
from distrocast.commands import options
from distrocast.commands.printing import answering, print_answer, without_phrase
from warehouse.commands import DatabaseOption
from warehouse.terminal import Format, note


def plan(
    limit: Annotated[
        int, typer.Option(min=1, max=MAX_COUNT, help="How many of the top packages to plan for.")
    ] = PACKAGE_COUNT,
    max_per_person: Annotated[
        int, typer.Option(min=1, max=MAX_COUNT, help="The most packages that one person is given.")
    ] = MAX_PER_PERSON,
    without: options.WithoutOption = None,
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
    """Give each of the packages that need help most a person to ask.

    The plan has the best total fit. A person's fit is their chance of working on the package, less
    a little for the packages that they already have. A package with no good match is left open.
    """
    filters = Filters(maintainer, component, section, pattern, names_file, installed, root)
    with answering() as forecast:
        condition = filters.condition(forecast.connection)
        answer = ask_plan(forecast, condition, limit, max_per_person, without or [])
        deserted = 'who_stays as "who stays",' * bool(answer.leavers)
        shown = f"""
            rank, package, {deserted} developer, round(100 * probability)::int as "chance %",
            relation, package_count as load, reason
        """
        title = f"Whom to ask, {forecast.present.span}{without_phrase(answer.leavers)}"
        if_empty = "No package passes the filters."
        print_answer(forecast, answer, output_format, title=title, shown=shown, if_empty=if_empty)
        if output_format is Format.TABLE:
            note(
                f"Nobody is given more than {max_per_person}. chance: that they work on it, if "
                "anybody does. load: the packages that they worked on in the last year.",
                "dim",
            )

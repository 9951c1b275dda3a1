"""`distrocast plan`."""

from typing import Annotated

import typer

from distrocast.answers import options
from distrocast.answers.leavers import leave_out, without_phrase
from distrocast.answers.lists import Condition, answering, require_forecast
from distrocast.answers.options import Filters
from warehouse.commands import DatabaseOption
from warehouse.connection import Connection
from warehouse.labels import print_answer
from warehouse.terminal import Format, note

PACKAGE_COUNT = 25
MAX_PER_PERSON = 3

_PLAN = """
    create or replace temp table plan as
    select needy.rank, package, developer, probability, relation, package_count,
        needy.is_left_with_nobody, needy.who_stays, needy.as_of_date,
        case
            when developer is not null then taken.reason
            when carrier_count is null then 'left open: its people are unknown'
            when package in (select package from candidates)
                then 'left open: those who suit it have their fill of this plan'
            else 'left open: nobody has a chance of '
                || (select round(100 * least_chance)::int from training.build) || '% or more'
        end as reason
    from needy
    left join (from candidates where pair in (select unnest(?::bigint[]))) as taken using (package)
    order by needy.is_left_with_nobody desc, needy.rank
"""


def make_plan(
    connection: Connection, limit: int, max_per_person: int, condition: Condition = ("true", [])
) -> None:
    """Fill the temporary table `plan`. `leave_out` must have been called."""
    from ml.assignment import assign

    connection.execute(
        f"""
        create or replace temp table needy as
        from attention_without where {condition[0]}
        order by is_left_with_nobody desc, rank limit ?
        """,
        [*condition[1], limit],
    )
    connection.execute("""
        create or replace temp table candidates as
        select *, row_number() over (order by package, rank) - 1 as pair
        from suggestions semi join needy using (package)
    """)
    query = "select package, developer, probability, package_count from candidates order by pair"
    packages, people, chances, loads = connection.execute(query).fetchnumpy().values()
    is_taken = assign(packages, people, chances, loads, max_per_person)
    connection.execute(_PLAN, [is_taken.nonzero()[0].tolist()])


def plan(
    limit: Annotated[
        int, typer.Option(min=1, max=10**9, help="How many of the top packages to plan for.")
    ] = PACKAGE_COUNT,
    max_per_person: Annotated[
        int, typer.Option(min=1, max=10**9, help="The most packages that one person is given.")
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
    with answering("developers") as (connection, present):
        require_forecast(connection, "attention")
        leavers = leave_out(connection, without or [])
        make_plan(connection, limit, max_per_person, filters.condition(connection))
        deserted = 'who_stays as "who stays",' * bool(leavers)
        shown = f"""
            rank, package, {deserted} developer, round(100 * probability)::int as "chance %",
            relation, package_count as load, reason
        """
        query = f"select {shown if output_format is Format.TABLE else '*'} from plan"
        title = f"Whom to ask, {present.span}{without_phrase(leavers)}"
        print_answer(connection, title, output_format, query, [], "No package passes the filters.")
        if output_format is Format.TABLE:
            note(
                f"Nobody is given more than {max_per_person}. chance: that they work on it, if "
                "anybody does. load: the packages that they worked on in the last year.",
                "dim",
            )

"""Who takes which of the packages that need help most."""

from collections.abc import Sequence

from distrocast.answers.assignment import assign
from distrocast.answers.filters import Condition
from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.leavers import leave_out
from warehouse.connection import Connection, fetch_column

PACKAGE_COUNT = 25
MAX_PER_PERSON = 3

_NEEDY = """
    create or replace temp table needy as
    select rank, package, carrier_count, as_of_date, who_stays,
        who_stays is not distinct from 'nobody' as is_left_with_nobody
    from reports.rpt_attention left join remaining using (package)
    where {condition} order by is_left_with_nobody desc, rank limit ?
"""
# Somebody who has 10 packages already counts for 79% of their chance, and with 1,000 for half.
_FITS = """
    select package, developer, probability * pow(1 + package_count, -0.1)
    from candidates order by package, rank
"""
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
    left join (
        from candidates
        semi join (select unnest(?::varchar[]) as package, unnest(?::varchar[]) as developer)
            using (package, developer)
    ) as taken using (package)
    order by needy.is_left_with_nobody desc, needy.rank
"""


def ask_plan(
    forecast: Forecast,
    condition: Condition,
    limit: int,
    max_per_person: int,
    without: Sequence[str],
) -> Answer:
    forecast.require("developers")
    forecast.require("attention")
    leavers = leave_out(forecast.connection, without)
    make_plan(forecast.connection, limit, max_per_person, condition)
    return Answer("from plan", leavers=leavers)


def make_plan(
    connection: Connection, limit: int, max_per_person: int, condition: Condition
) -> None:
    """Fill the temporary table `plan`. `leave_out` must have been called."""
    connection.execute(_NEEDY.format(condition=condition.sql), [*condition.parameters, limit])
    # As a list, since a join would have DuckDB work out the chances for every package.
    connection.execute(
        "create or replace temp table candidates as from suggestions where package in ?",
        [fetch_column(connection, "select package from needy")],
    )
    takers = assign(connection.execute(_FITS).fetchall(), max_per_person)
    connection.execute(_PLAN, [list(takers), list(takers.values())])

"""What has changed since an earlier forecast, and how earlier forecasts turned out."""

from datetime import date

from distrocast.answers.filters import Condition
from distrocast.answers.forecast import Answer, Forecast
from warehouse.connection import fetch_column
from warehouse.errors import UserError
from warehouse.terminal import note

TOP_COUNT = 25
MAKE_ONE = (
    "Each forecast is kept, so there will be one after the next load. To make one now, run "
    "`distrocast build --as-of DATE` and `distrocast forecast`, then both again without the option."
)
# Places are among the packages that pass the filters, so that a team sees its own top.
_CHANGES = """
    with placed as (
        select *,
            if(rank is null, null, rank() over (order by rank)) <= {top} as is_in,
            if(previous_rank is null, null, rank() over (order by previous_rank)) <= {top} as was_in
        from reports.rpt_changes where since_date = ? and {condition}
    )
    select
        case when is_in and was_in then 'moved' when is_in then 'entered' else 'left' end as change,
        package, rank, previous_rank, since_date, as_of_date, reason
    from placed
    where (is_in or was_in) and (rank is distinct from previous_rank or is_in != was_in)
    order by change, coalesce(if(is_in, rank, null), previous_rank), package
"""


def ask_changes(forecast: Forecast, condition: Condition, since: date | None, top: int) -> Answer:
    forecast.require("attention")
    day = earlier_day(forecast, since)
    if day is None:
        note(f"There is no earlier forecast. {MAKE_ONE}")
    return changes_since(day, condition, top)


def changes_since(day: date | None, condition: Condition, top: int) -> Answer:
    return Answer(_CHANGES.format(top=top, condition=condition.sql), [day, *condition.parameters])


def earlier_day(forecast: Forecast, since: date | None) -> date | None:
    query = "select distinct as_of_date from history.forecasts where as_of_date < ? order by 1"
    days: list[date] = fetch_column(forecast.connection, query, forecast.present.day)
    if since and days and since < days[0]:
        raise UserError(f"No forecast up to {since} is kept. The earliest is of {days[0]}.")
    return max((day for day in days if not since or day <= since), default=None)


def ask_scorecard() -> Answer:
    return Answer("from reports.rpt_scorecard")

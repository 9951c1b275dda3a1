"""`python -m benchmarks.plan PAST.duckdb LATER.duckdb`: how often a plan's person did the work.

PAST is built and forecast with --as-of. LATER has the same data, six months further or more.
"""

import os
from pathlib import Path

from distrocast.answers.filters import Condition
from distrocast.answers.forecast import reading_forecast
from distrocast.answers.leavers import leave_out
from distrocast.answers.plan import make_plan
from warehouse.commands import run_command
from warehouse.connection import columns_and_rows, reading
from warehouse.paths import DATABASE_VARIABLE
from warehouse.terminal import print_rows

_CAPS = (1, 2, 3, 5, 10)
_WORK = """
    select distinct package, developer from marts.fct_uploads
    where is_development and uploaded_at >= ? and uploaded_at < ?
"""
_OUTCOME = """
    with work as (select unnest(?::varchar[][]) as pair)
    select ? as cap, count(developer) as given,
        count(developer) filter (package in (select pair[1] from work)) as "given and uploaded",
        count(developer) filter ([package, developer] in (from work)) as "by that person",
        max(given_count) as "most for one person"
    from (select *, count(developer) over (partition by developer) as given_count from plan)
"""


def replay(past: Path, later: Path, limit: int = 100) -> None:
    """Plan for the top packages under several caps and under none, and see what happened."""
    os.environ[DATABASE_VARIABLE] = str(past)
    with reading_forecast() as forecast:
        forecast.require("developers")
        connection, present = forecast.connection, forecast.present
        os.environ[DATABASE_VARIABLE] = str(later)
        with reading() as future:
            work = list(map(list, future.execute(_WORK, [present.day, present.until]).fetchall()))
        leave_out(connection, [])
        rows = []
        for cap in (*_CAPS, None):
            make_plan(connection, limit, cap or limit, Condition())
            columns, outcome = columns_and_rows(connection.execute(_OUTCOME, [work, cap]))
            rows += outcome
        print_rows(columns, rows, title=f"Plans for the top {limit}, {present.span}")


if __name__ == "__main__":
    run_command(replay)

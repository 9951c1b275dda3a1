"""Keeps each forecast, so that later ones can be compared with it and its outcome can be scored."""

from warehouse.connection import Connection

# Every one of the latest forecasts stays, and the first of each month for longer.
KEPT_DAY_COUNT = 31
KEPT_MONTH_COUNT = 60


def remember_forecast(connection: Connection) -> None:
    """Store the current forecast in place of any other from the same day, and thin out the rest."""
    connection.execute(f"""
        delete from history.forecasts
        where as_of_date in (select as_of_date from marts.dim_present);
        insert into history.forecasts by name from intermediate.int_forecast_record;

        delete from history.forecasts where as_of_date not in (
            with days as (select distinct as_of_date from history.forecasts)
            (from days order by as_of_date desc limit {KEPT_DAY_COUNT})
            union (
                select min(as_of_date) as first_date from days
                group by date_trunc('month', as_of_date)
                order by first_date desc limit {KEPT_MONTH_COUNT}
            )
            union (select as_of_date from marts.dim_present)
        )
    """)

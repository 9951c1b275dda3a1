-- The latest past forecast whose six months have run out, in bands that double. Failing that,
-- the oldest, scaled to the days so far.
with outcomes as (
    select
        *,
        expected_bugs * (until_date - as_of_date)
            / ((as_of_date + interval 6 month)::date - as_of_date) as expected
    from intermediate.int_forecast_outcomes
    where bug_count is not null and expected_bugs is not null
    qualify rank() over (order by least(until_date - as_of_date, 181) desc, as_of_date desc) = 1
)

select
    as_of_date::varchar as "day",
    round(avg(expected), 4) as predicted,
    round(avg(bug_count), 4) as observed,
    count(*) as cases
from outcomes
group by as_of_date, floor(log2(greatest(expected, 0.1)))
order by predicted

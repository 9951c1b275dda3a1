with

releases as (select * from {{ ref('int_releases') }})

select
    release,
    release_index,
    release_date,
    is_lts,
    is_projected,
    is_simulated,
    cycle_start_date,
    is_cycle_complete,
    bug_window_end_date,
    is_bug_window_complete,
    bug_signal
from releases
where
    not is_projected
    or release_index in (bug_forecast_index, developer_forecast_index)
order by release_index

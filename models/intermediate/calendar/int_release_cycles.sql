with

releases as (select * from {{ ref('int_releases') }})

select
    release_index,
    release,
    release_date,
    cycle_start_date,
    developer_forecast_index
from releases

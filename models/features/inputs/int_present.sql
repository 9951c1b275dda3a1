with

releases as (select * from {{ ref('dim_releases') }}),

-- A release's bug window and the next release's cycle are the same six months.
-- Where bugs and uploads end at different times, the earlier decides.
forecasts as (
    select
        least(max(bug_forecast_index), max(developer_forecast_index) - 1)
            as attention_index,
        max(developer_forecast_index) as developer_forecast_index,
        max(release_index) filter (where not is_projected) as last_index
    from releases
)

select
    attention_index,
    developer_forecast_index,
    coalesce(attention_index + 1, last_index, 0) as present_index
from forecasts

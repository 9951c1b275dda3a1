{{ config(materialized='view') }}

with

forecast as (
    select * from {{ source('ml', 'developer_forecast') }}
    where {{ forecast_is_current(source('ml', 'runs'), ref('build')) }}
),

developers as (select * from {{ ref('rpt_developers') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }})

select
    package,
    forecast.rank,
    developer,
    forecast.release,
    forecast.probability,
    case
        when not developers.is_active then 'gone quiet'
        when carriers.is_current then 'there now'
        else 'could take over'
    end as role,
    developers.package_count,
    'worked on it' as reason
from forecast
-- Somebody may have joined since the day that the forecast sees.
full join carriers using (package, developer)
inner join developers using (developer)
where
    not developers.is_opted_out
    and (forecast.rank is not null or carriers.is_current)
    and exists (from forecast)

{{ config(materialized='view') }}

with

forecast as (
    select * from {{ source('ml', 'developer_forecast') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

reasons as (select * from {{ ref('int_developer_reasons') }}),

developers as (select * from {{ ref('rpt_developers') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

forecast_release as (select distinct release from forecast)

select
    package,
    forecast.rank,
    developer,
    forecast_release.release,
    forecast.probability,
    case
        when not developers.is_active then 'gone quiet'
        when carriers.is_current then 'there now'
        else 'could take over'
    end as role,
    developers.package_count,
    if(
        carriers.last_release = forecast_release.release
        and forecast.releases_since_last is distinct from 1,
        'has already worked on it for ' || carriers.last_release,
        coalesce(reasons.reason, 'worked on it for ' || carriers.last_release)
    ) as reason
from forecast
-- Somebody may have joined since the day that the forecast sees.
full join carriers using (package, developer)
inner join developers using (developer)
left join reasons using (package, developer_id)
cross join forecast_release
where
    not developers.is_opted_out
    and (forecast.rank is not null or carriers.is_current)
    -- Somebody quiet matters only as part of the package's own past.
    and (developers.is_active or forecast.releases_since_last is not null)

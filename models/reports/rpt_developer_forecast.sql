{{ config(materialized='view') }}

with

forecast as not materialized (
    select * from {{ source('ml', 'developer_forecast') }}
),

reasons as (select * from {{ ref('int_developer_reasons') }}),

developers as (select * from {{ ref('rpt_developers') }}),

carriers as not materialized (
    select * from {{ ref('rpt_package_carriers') }}
),

forecast_release as (
    select release from forecast
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
    -- Every row has the same release.
    limit 1  -- noqa: AM09
),

-- Not a full join, which would be worked out for every package to look one up.
people as (
    select
        forecast.* exclude (release),
        carriers.is_current,
        carriers.last_release
    from forecast
    left join carriers using (package, developer)
    union all by name
    -- Somebody may have joined since the day that the forecast sees.
    select
        package,
        developer,
        is_current,
        last_release
    from carriers
    anti join forecast using (package, developer)
    where is_current
)

select
    package,
    people.rank,
    developer,
    forecast_release.release,
    people.probability,
    case
        when not developers.is_active then 'gone quiet'
        when people.is_current then 'there now'
        else 'could take over'
    end as role,
    developers.package_count,
    if(
        people.last_release = forecast_release.release
        and people.releases_since_last is distinct from 1,
        'has already worked on it for ' || people.last_release,
        coalesce(reasons.reason, 'worked on it for ' || people.last_release)
    ) as reason
from people
inner join developers using (developer)
left join reasons using (package, developer_id)
cross join forecast_release
where
    not developers.is_opted_out
    -- Somebody quiet matters only as part of the package's own past.
    and (developers.is_active or people.releases_since_last is not null)

{{ config(materialized='view', schema='intermediate') }}

with

present as (select * from {{ ref('dim_present') }}),

forecasts as not materialized (
    select
        past.*,
        (past.as_of_date + {{ bug_window() }})::date as window_end_date,
        window_end_date + {{ var('neglect_days') }} as neglect_end_date,
        least(neglect_end_date, present.as_of_date) as neglect_until_date,
        (past.as_of_date + to_years(1))::date as orphan_end_date,
        least(orphan_end_date, present.as_of_date) as orphan_until_date
    from {{ ref('int_forecast_outcomes') }} as past
    cross join present
),

upload_scopes as (
    select * from {{ ref('int_scopes') }}
    where subject = 'uploads'
),

-- A bug counts once its time for an upload has run out.
neglected as (
    select distinct
        forecasts.as_of_date,
        package
    from forecasts
    inner join {{ ref('int_bug_waits') }} as bugs using (package)
    where
        bugs.is_neglected
        and bugs.bug_date >= forecasts.as_of_date
        and bugs.bug_date < forecasts.window_end_date
        and bugs.due_date < forecasts.neglect_until_date
),

listings as (
    select distinct
        package,
        listed_date,
        is_orphaned
    from {{ ref('int_cutoff_maintainers') }}
    where listed_date is not null
)

select
    forecasts.as_of_date,
    forecasts.package,
    'attention' as task,
    forecasts.neglect_until_date as until_date,
    forecasts.neglect_until_date = forecasts.neglect_end_date as is_complete,
    neglected.package is not null as is_hit,
    forecasts.score as predicted,
    forecasts.baseline_bugs as baseline
from forecasts
left join neglected using (as_of_date, package)
semi join upload_scopes
    on forecasts.package = upload_scopes.package
    and forecasts.neglect_until_date <= upload_scopes.until_date
where
    forecasts.neglect_probability is not null
    and forecasts.bug_count is not null
union all
select
    forecasts.as_of_date,
    forecasts.package,
    'orphans' as task,
    forecasts.orphan_until_date,
    forecasts.orphan_until_date = forecasts.orphan_end_date as is_complete,
    listings.is_orphaned,
    forecasts.orphan_probability,
    coalesce(forecasts.maintainer_silent_days, 0) as baseline
from forecasts
asof inner join listings
    on forecasts.package = listings.package
    and forecasts.orphan_until_date >= listings.listed_date
where forecasts.orphan_probability is not null

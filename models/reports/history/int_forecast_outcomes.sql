{{ config(materialized='view', schema='intermediate') }}

with

present as (select * from {{ ref('dim_present') }}),

forecasts as not materialized (
    select
        past.*,
        least(past.as_of_date + {{ bug_window() }}, present.as_of_date)::date
            as until_date
    from {{ ref('stg_history__forecasts') }} as past
    inner join present on past.as_of_date < present.as_of_date
),

scopes as (select * from {{ ref('int_scopes') }}),

by_load as (
    select
        forecasts.as_of_date,
        package,
        scopes.subject,
        (scopes.bug_signal is distinct from forecasts.bug_signal)
            as has_other_signal,
        scopes.bug_signal,
        bool_or(
            scopes.since_date <= forecasts.as_of_date
            and scopes.until_date >= forecasts.until_date
        ) as is_covered
    from forecasts
    inner join scopes using (package)
    group by
        forecasts.as_of_date, package, scopes.subject, scopes.load_id,
        scopes.bug_signal, forecasts.bug_signal
),

coverage as (
    select
        as_of_date,
        package,
        bool_or(is_covered) filter (where subject = 'uploads') as has_uploads,
        {{ by_bug_signal('is_covered and not has_other_signal') }} as has_bugs
    from by_load
    group by as_of_date, package
),

bugs as (
    select
        forecasts.as_of_date,
        package,
        count(*) as bug_count
    from forecasts
    inner join {{ ref('fct_bugs') }} as bugs using (package)
    where
        bugs.created_at >= forecasts.as_of_date
        and bugs.created_at < forecasts.until_date
    group by forecasts.as_of_date, package
),

-- By any of their names, since more data may change the one that is shown.
people as (
    select
        developer,
        list_transform(
            list_append(signed_names, developer), lambda name: md5(name)
        ) as name_hashes
    from {{ ref('dim_developers') }}
    where kind = 'person'
),

uploads as (
    select
        forecasts.as_of_date,
        package,
        count(*) as upload_count,
        bool_or(list_contains(people.name_hashes, forecasts.developer_hash))
            as is_hit,
        bool_or(
            list_contains(people.name_hashes, forecasts.baseline_developer_hash)
        ) as is_baseline_hit
    from forecasts
    inner join {{ ref('fct_uploads') }} as uploads using (package)
    left join people using (developer)
    where
        uploads.is_development
        and uploads.uploaded_at >= forecasts.as_of_date
        and uploads.uploaded_at < forecasts.until_date
    group by forecasts.as_of_date, package
)

select
    forecasts.* exclude (developer_hash, baseline_developer_hash),
    if(coverage.has_bugs, coalesce(bugs.bug_count, 0), null) as bug_count,
    if(coverage.has_uploads, coalesce(uploads.upload_count, 0), null)
        as upload_count,
    if(coverage.has_uploads, uploads.is_hit, null) as is_hit,
    if(coverage.has_uploads, uploads.is_baseline_hit, null) as is_baseline_hit
from forecasts
left join coverage using (as_of_date, package)
left join bugs using (as_of_date, package)
left join uploads using (as_of_date, package)

with

tracked as (
    select * from {{ ref('stg_raw__bugs') }}
    union all by name
    select * from {{ ref('int_udd_bugs') }}
    union all by name
    select * from {{ ref('int_osv_bugs') }}
),

reports as (
    select * from tracked
    where created_at < {{ as_of() }}
),

names as (select * from {{ ref('int_package_names') }}),

spans as (
    select * from {{ ref('int_load_spans') }}
    where
        subject = 'bugs'
        and coalesce(stray_before_date, stray_from_date) is not null
)

select
    reports.* exclude (package, exclusion_reason),
    coalesce(names.package, reports.package) as package,
    -- One row of an export can name a package in two ways.
    reports.package as spelling,
    case
        when reports.exclusion_reason is not null then reports.exclusion_reason
        when reports.package is null then 'no_package'
        when
            reports.created_at < spans.stray_before_date
            or reports.created_at >= spans.stray_from_date
            then 'stray_date'
    end as exclusion_reason
from reports
left join names on reports.package = names.spelling
left join spans on reports.load_id = spans.load_id

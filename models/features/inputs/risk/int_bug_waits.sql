with

-- Before its uploads are loaded, a bug only seems to wait.
starts as (
    select
        package,
        min(since_date) as since_date
    from {{ ref('int_scopes') }}
    where subject = 'uploads'
    group by package
),

days as (
    select
        package,
        created_at::date as bug_date,
        count(*) as bug_count,
        count(*) filter (where bug_id like 'CVE-%') as cve_count,
        count(*) filter (
            where lower(importance) in ('critical', 'grave', 'serious', 'high')
        ) as severe_count
    from {{ ref('int_bug_records') }}
    inner join starts using (package)
    where
        exclusion_reason is null
        and bug_signal = 'reports'
        and created_at >= since_date
    group by package, bug_date
),

uploads as (
    select distinct
        package,
        upload_date
    from {{ ref('int_upload_kinds') }}
)

select
    days.*,
    uploads.upload_date as next_upload_date,
    days.bug_date + {{ var('neglect_days') }} as due_date,
    (uploads.upload_date <= due_date) is not true as is_neglected
from days
asof left join uploads
    on days.package = uploads.package and days.bug_date <= uploads.upload_date

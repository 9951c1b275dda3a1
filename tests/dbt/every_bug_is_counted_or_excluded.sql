with

tracked as (
    select created_at from {{ ref('stg_raw__bugs') }}
    union all
    select created_at from {{ ref('int_udd_bugs') }}
    union all
    select created_at from {{ ref('int_osv_bugs') }}
),

totals as (
    select
        (select count(*) from {{ ref('int_bug_records') }}) as record_count,
        (
            select count(*) from tracked
            where tracked.created_at < {{ as_of() }}
        ) as report_count,
        (
            select count(*) from {{ ref('int_bug_records') }} as records
            where records.bug_signal = 'reports'
        ) as kept_report_count,
        (
            select coalesce(sum(packages.bug_count), 0)
            from {{ ref('fct_package_releases') }} as packages
        ) as counted_count,
        (
            select count(*) from {{ ref('fct_exclusions') }} as exclusions
            where exclusions.record_kind = 'bug'
        ) as excluded_count
)

select * from totals
where
    record_count != counted_count + excluded_count
    or report_count != kept_report_count

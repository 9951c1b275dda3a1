with

totals as (
    select
        (select count(*) from {{ ref('int_bug_records') }}) as record_count,
        (select count(*) from {{ ref('stg_raw__bugs') }}) as report_count,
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
    -- With no reports, the records are fixes.
    or report_count not in (0, record_count)

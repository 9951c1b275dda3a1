with

coverage as (select * from {{ ref('int_package_coverage') }}),

bugs as (select * from {{ ref('int_bug_releases') }}),

counts as (
    select
        release_index,
        package,
        count(*) as bug_count
    from bugs
    where exclusion_reason is null
    group by release_index, package
)

select
    coverage.release_index,
    coverage.package,
    if(coverage.is_bug_window_observed, coalesce(counts.bug_count, 0), null)
        as bug_count
from coverage
left join counts
    on coverage.release_index = counts.release_index
    and coverage.package = counts.package

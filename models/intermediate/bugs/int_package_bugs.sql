with

coverage as (select * from {{ ref('int_package_coverage') }}),

bugs as (select * from {{ ref('int_bug_releases') }}),

counts as (
    select
        release_index,
        package,
        count(*) as bug_count
    from bugs
    -- A bug from before a package joined, or while it was out, is its history.
    where exclusion_reason is distinct from 'repeat'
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

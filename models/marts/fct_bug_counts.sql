with

coverage as (select * from {{ ref('int_package_coverage') }}),

bugs as (select * from {{ ref('fct_bugs') }}),

-- A bug from before a package joined, or while it was out, is its history.
counts as (
    select
        release_index,
        package,
        count(*) as bug_count
    from bugs
    group by release_index, package
)

select
    coverage.release_index,
    coverage.package,
    if(coverage.is_bug_window_observed, coalesce(counts.bug_count, 0), null)
        as bug_count
from coverage
left join counts using (release_index, package)

with

packages as (select * from {{ ref('int_cutoff_packages') }}),

releases as (select * from {{ ref('int_release_windows') }}),

bugs as (select * from {{ ref('int_cutoff_bugs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

developers as (select * from {{ ref('int_cutoff_developers') }}),

maintainers as (select * from {{ ref('int_maintainers') }}),

developer_counts as (
    select
        cutoff_index,
        package,
        count(*) as developer_count
    from developers
    where is_set_complete
    group by cutoff_index, package
)

select
    releases.release,
    packages.package,
    packages.version,
    packages.component,
    packages.section,
    packages.maintainer,
    packages.size_bytes,
    packages.is_listed,
    bugs.bug_count,
    coalesce(
        developer_counts.developer_count,
        if(coverage.is_cycle_observed, 0, null)
    ) as developer_count,
    (coverage.bug_signal = 'fixes') is true as counts_fixes,
    maintainers.maintainer_name
from packages
inner join bugs using (cutoff_index, package)
inner join coverage using (cutoff_index, package)
left join developer_counts using (cutoff_index, package)
left join maintainers using (maintainer)
inner join releases on packages.cutoff_index = releases.release_index
where not releases.is_projected
order by releases.release_index, packages.package

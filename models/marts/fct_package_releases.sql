with

package_releases as (select * from {{ ref('int_package_releases') }}),

releases as (select * from {{ ref('int_release_windows') }}),

package_bugs as (select * from {{ ref('fct_bug_counts') }}),

coverage as (select * from {{ ref('int_package_coverage') }}),

developers as (select * from {{ ref('fct_package_developers') }}),

developer_counts as (
    select
        release_index,
        package,
        count(*) as developer_count
    from developers
    where is_set_complete
    group by release_index, package
)

select
    releases.release,
    package_releases.package,
    package_releases.version,
    package_releases.component,
    package_releases.section,
    package_releases.maintainer,
    package_releases.size_bytes,
    package_releases.is_listed,
    package_bugs.bug_count,
    coalesce(
        developer_counts.developer_count,
        if(coverage.is_cycle_observed, 0, null)
    ) as developer_count,
    releases.release_index
from package_releases
inner join releases using (release_index)
inner join package_bugs using (release_index, package)
inner join coverage using (release_index, package)
left join developer_counts using (release_index, package)
where not releases.is_projected
order by releases.release_index, package_releases.package

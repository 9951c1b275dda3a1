with

releases as (select * from {{ ref('dim_releases') }}),

packages as (select * from {{ ref('fct_package_releases') }}),

dependencies as (select * from {{ ref('fct_dependencies') }}),

developers as (select * from {{ ref('fct_package_developers') }}),

package_totals as (
    select
        release,
        count(*) as package_count,
        sum(bug_count)::bigint as bug_count,
        avg(bug_count) filter (where bug_count > 0) as bugs_per_package
    from packages
    group by release
),

dependency_totals as (
    select
        release,
        count(*) filter (where via = 'depends') as dependency_count
    from dependencies
    group by release
),

developer_totals as (
    select
        release,
        count(distinct developer) as developer_count,
        count(*) / count(distinct developer) as packages_per_developer
    from developers
    where is_set_complete
    group by release
)

select
    releases.release,
    releases.release_date,
    package_totals.package_count,
    dependency_totals.dependency_count,
    developer_totals.developer_count,
    developer_totals.packages_per_developer,
    package_totals.bug_count,
    package_totals.bugs_per_package
from releases
inner join package_totals using (release)
left join dependency_totals using (release)
left join developer_totals using (release)
order by releases.release_date

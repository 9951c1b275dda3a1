with

developers as (select * from {{ ref('fct_package_developers') }}),

releases as (select * from {{ ref('dim_releases') }}),

package_releases as (select * from {{ ref('int_package_releases') }}),

present as (select * from {{ ref('int_present') }}),

recent_work as (
    select
        developers.package,
        developers.developer,
        count(*) as release_count,
        sum(developers.upload_count)::bigint as upload_count,
        arg_max(releases.release, releases.release_index) as last_release,
        max(releases.release_index)
        >= present.developer_forecast_index - {{ var('active_releases') }}
            as is_current
    from developers
    inner join releases on developers.release_index = releases.release_index
    inner join present
        on developers.release_index >= present.developer_forecast_index
        - {{ var('developer_history_releases') }}
    -- A package that has been removed is nobody's load.
    semi join package_releases
        on developers.package = package_releases.package
        and present.developer_forecast_index - 1
        <= package_releases.release_index
    group by
        developers.package, developers.developer,
        present.developer_forecast_index
)

select
    *,
    count(*) over (partition by package) = 1 as is_alone
from recent_work
order by package, developer

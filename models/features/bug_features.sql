with

releases as (select * from {{ ref('int_releases') }}),

package_releases as (select * from {{ ref('int_package_releases') }}),

package_bugs as (select * from {{ ref('int_package_bugs') }}),

neighbours as (select * from {{ ref('int_neighbours') }}),

-- By release number, not by row, so that a gap cannot shift a history.
earlier_windows as (
    select
        package_bugs.release_index + lags.releases_ago as release_index,
        package_bugs.package,
        package_bugs.bug_count,
        lags.releases_ago,
        pow({{ var('smoothing_decay') }}, lags.releases_ago) as weight
    from package_bugs
    cross join
        generate_series(1, {{ var('bug_history_releases') }})
            as lags (releases_ago)
    where package_bugs.bug_count is not null
),

histories as (
    select
        release_index,
        package,
        max(bug_count) filter (where releases_ago = 1) as bug_count_lag_1,
        max(bug_count) filter (where releases_ago = 2) as bug_count_lag_2,
        sum(bug_count)::bigint as recent_bug_count,
        -- Rounded, because the order of a parallel sum moves its last digits.
        round(sum(weight * bug_count) / sum(weight), 9) as smoothed_bug_count
    from earlier_windows
    group by release_index, package
),

neighbour_bugs as (
    select
        neighbours.release_index,
        neighbours.package,
    {% for role in ['dependent', 'dependency'] %}
        max(package_bugs.bug_count)
        filter (where neighbours.role = '{{ role }}')
            as {{ role }}_bug_count_max,
        median(package_bugs.bug_count)
        filter (where neighbours.role = '{{ role }}')
            as {{ role }}_bug_count_median{{ ',' if not loop.last }}
    {% endfor %}
    from neighbours
    inner join package_bugs
        on neighbours.release_index - 1 = package_bugs.release_index
        and neighbours.neighbour = package_bugs.package
    group by neighbours.release_index, neighbours.package
)

select
    releases.release,
    packages.package,
    releases.release_date as as_of_date,
    histories.bug_count_lag_1,
    histories.bug_count_lag_2,
    histories.recent_bug_count,
    histories.smoothed_bug_count,
    packages.size_bytes,
    previous.size_bytes as size_bytes_lag_1,
    neighbour_bugs.dependent_bug_count_max,
    neighbour_bugs.dependent_bug_count_median,
    neighbour_bugs.dependency_bug_count_max,
    neighbour_bugs.dependency_bug_count_median
from package_releases as packages
inner join releases on packages.release_index = releases.release_index
left join histories
    on packages.release_index = histories.release_index
    and packages.package = histories.package
left join neighbour_bugs
    on packages.release_index = neighbour_bugs.release_index
    and packages.package = neighbour_bugs.package
left join package_releases as previous
    on packages.release_index - 1 = previous.release_index
    and packages.package = previous.package
where
    packages.is_known_on_release_day
    and releases.release_index <= releases.bug_forecast_index

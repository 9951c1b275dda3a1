{{ config(materialized='batched_table') }}

with

releases as (
    select * from {{ ref('dim_releases') }}
    where {{ in_batch() }}
),

package_releases as not materialized (
    select * from {{ ref('int_package_releases') }}
),

package_bugs as not materialized (
    select * from {{ ref('fct_bug_counts') }}
),

neighbours as not materialized (
    select * from {{ ref('int_neighbours') }}
    where {{ in_batch() }}
),

-- By release number, not by row, so that a gap cannot shift a history.
earlier_windows as (
    select
        releases.release_index,
        package_bugs.package,
        package_bugs.bug_count,
        lags.releases_ago,
        pow({{ var('smoothing_decay') }}, lags.releases_ago) as weight
    from releases
    cross join
        generate_series(1, {{ var('bug_history_releases') }})
            as lags (releases_ago)
    inner join package_bugs
        on releases.release_index - lags.releases_ago
        = package_bugs.release_index
    where package_bugs.bug_count is not null
),

histories as (
    select
        release_index,
        package,
        max(if(releases_ago = 1, bug_count, null)) as bug_count_lag_1,
        max(if(releases_ago = 2, bug_count, null)) as bug_count_lag_2,
        sum(bug_count)::bigint as recent_bug_count,
        -- Rounded, because the order of a parallel sum moves its last digits.
        round(sum(weight * bug_count) / sum(weight), 9) as smoothed_bug_count
    from earlier_windows
    group by release_index, package
),

{% for role in ['dependent', 'dependency'] %}
    {{ role }}_bugs as (
        select
            neighbours.release_index,
            neighbours.package,
            max(package_bugs.bug_count) as bug_count_max,
            median(package_bugs.bug_count) as bug_count_median
        from neighbours
        inner join package_bugs
            on neighbours.release_index - 1 = package_bugs.release_index
            and neighbours.neighbour = package_bugs.package
        where neighbours.role = '{{ role }}'
        group by neighbours.release_index, neighbours.package
    ){{ ',' if not loop.last }}
{% endfor %}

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
    dependent_bugs.bug_count_max as dependent_bug_count_max,
    dependent_bugs.bug_count_median as dependent_bug_count_median,
    dependency_bugs.bug_count_max as dependency_bug_count_max,
    dependency_bugs.bug_count_median as dependency_bug_count_median
from package_releases as packages
inner join releases on packages.release_index = releases.release_index
left join histories
    on packages.release_index = histories.release_index
    and packages.package = histories.package
left join dependent_bugs
    on packages.release_index = dependent_bugs.release_index
    and packages.package = dependent_bugs.package
left join dependency_bugs
    on packages.release_index = dependency_bugs.release_index
    and packages.package = dependency_bugs.package
left join package_releases as previous
    on packages.release_index - 1 = previous.release_index
    and packages.package = previous.package
    and {{ in_batch('previous.release_index + 1') }}
where
    packages.is_known_on_release_day
    and releases.release_index <= releases.bug_forecast_index

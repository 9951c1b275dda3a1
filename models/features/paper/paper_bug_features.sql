{{ config(materialized='batched_table') }}

with

lags as (
    select * from {{ ref('int_bug_lags') }}
    where {{ in_batch() }} and release is not null
),

previous as (
    select * from {{ ref('int_cutoff_packages') }}
    where {{ in_batch('cutoff_index + 1') }}
),

package_bugs as not materialized (
    select * from {{ ref('int_cutoff_bugs') }}
),

neighbours as not materialized (
    select * from {{ ref('int_neighbours') }}
    where {{ in_batch() }}
        and cutoff_index <= (select max(lags.cutoff_index) from lags)
),

{% for role in ['dependent', 'dependency'] %}
    {{ role }}_bugs as (
        select
            neighbours.cutoff_index,
            neighbours.package,
            max(package_bugs.bug_count) as bug_count_max,
            median(package_bugs.bug_count) as bug_count_median
        from neighbours
        inner join package_bugs
            on neighbours.cutoff_index - 1 = package_bugs.cutoff_index
            and neighbours.neighbour = package_bugs.package
        where neighbours.role = '{{ role }}'
        group by neighbours.cutoff_index, neighbours.package
    ){{ ',' if not loop.last }}
{% endfor %}

select
    lags.release,
    lags.package,
    lags.as_of_date,
    lags.bug_count_lag_1,
    lags.bug_count_lag_2,
    lags.recent_bug_count,
    lags.smoothed_bug_count,
    lags.size_bytes,
    previous.size_bytes as size_bytes_lag_1,
    dependent_bugs.bug_count_max as dependent_bug_count_max,
    dependent_bugs.bug_count_median as dependent_bug_count_median,
    dependency_bugs.bug_count_max as dependency_bug_count_max,
    dependency_bugs.bug_count_median as dependency_bug_count_median
from lags
left join dependent_bugs using (cutoff_index, package)
left join dependency_bugs using (cutoff_index, package)
left join previous
    on lags.cutoff_index - 1 = previous.cutoff_index
    and lags.package = previous.package

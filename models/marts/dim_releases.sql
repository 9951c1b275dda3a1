with

windows as (select * from {{ ref('int_release_windows') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

sets as (select * from {{ ref('int_table_developers') }}),

coverage as (
    select
        cutoff_index as release_index,
        bool_or(is_bug_window_observed) as has_window,
        bool_or(is_cycle_observed) as has_cycle,
        if(count(distinct bug_signal) > 1, 'mixed', max(bug_signal))
            as bug_signal
    from {{ ref('int_cutoff_coverage') }}
    group by cutoff_index
),

observed as (
    select
        windows.*,
        coverage.bug_signal,
        coverage.has_window is true as is_bug_window_complete,
        coverage.has_cycle is true
        or windows.release in (select sets.release from sets)
            as is_cycle_complete
    from windows
    left join coverage using (release_index)
)

select
    release,
    release_index,
    release_date,
    is_lts,
    is_projected,
    (select coalesce(bool_or(loads.is_simulated), false) from loads)
        as is_simulated,
    cycle_start_date,
    is_cycle_complete,
    bug_window_end_date,
    is_bug_window_complete,
    bug_signal
from observed
qualify not is_projected
    or lag(is_bug_window_complete or is_cycle_complete)
        over (order by release_index)
order by release_index

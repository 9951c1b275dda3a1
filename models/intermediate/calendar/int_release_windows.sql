with

calendar as (
    select * from {{ ref('int_calendar') }}
    qualify if(
            bool_and(is_lts and {{ var('paper') }}) over (),
            error(
                '--paper leaves out LTS releases, and every loaded one is LTS'
            ),
            not (is_lts and {{ var('paper') }})
        )
),

-- Something to forecast when every release of the calendar has been observed.
with_projection as (
    select
        release,
        release_date,
        is_lts,
        false as is_projected
    from calendar
    union all
    select
        'after-' || arg_max(release, release_date) as release,
        (max(release_date) + {{ bug_window() }})::date as release_date,
        false as is_lts,
        true as is_projected
    from calendar
    having count(*) > 0
),

with_neighbours as (
    select
        *,
        row_number() over by_date as release_index,
        lag(release_date) over by_date as previous_date,
        lead(release_date) over by_date as next_date
    from with_projection
    window by_date as (order by release_date)
)

select
    release_index::integer as release_index,
    release,
    release_date,
    is_lts,
    is_projected,
    -- The first cycle is as long as the second, and no shorter than a window.
    coalesce(previous_date, least(
        release_date - {{ bug_window() }},
        release_date - (next_date - release_date)::integer
    ))::date as cycle_start_date,
    least(release_date + {{ bug_window() }}, next_date)::date
        as bug_window_end_date
from with_neighbours

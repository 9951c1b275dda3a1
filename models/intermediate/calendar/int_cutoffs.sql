with

releases as (select * from {{ ref('int_release_windows') }}),

present as (select * from {{ ref('int_present') }}),

listings as (select * from {{ ref('int_listings') }}),

-- Null if nothing has a date of its own, as with sets of developers.
history as (
    select min(started_at)::date as start_date
    from (
        select min(uploaded_at) as started_at from {{ ref('int_uploads') }}
        where exclusion_reason is null
        union all
        select min(created_at) from {{ ref('int_reports') }}
        where exclusion_reason is null
    )
),

-- The releases can serve the present if it is one of their days, and they are
-- about six months apart for as far back as the models learn. A present that
-- borrows a later listing must stay out of the releases' backtests.
present_release as (
    select max(releases.release_index) as release_index
    from releases
    cross join present
    cross join history
    where
        releases.release_date between present.as_of_date - to_years(7)
        and present.as_of_date
        and not releases.is_projected
        and not exists (
            select 1 from listings
            where
                listings.is_only_state
                and listings.listed_date > present.as_of_date
        )
    having
        bool_or(releases.release_date = present.as_of_date) and (
            max(history.start_date) is null
            or bool_and(
                releases.release_date - releases.cycle_start_date
                between 120 and 245
            ) and (
                count(*) > 8
                or min(releases.cycle_start_date) <= max(history.start_date)
            )
        )
),

-- Otherwise it gets a series of its own, from the start of the data to one step
-- past the present.
days as (
    select
        steps.steps_ago,
        (present.as_of_date - {{ bug_window() }} * steps.steps_ago)::date
            as as_of_date
    from present
    cross join history
    cross join range(-1, 100) as steps (steps_ago)
    where
        not exists (from present_release)
        and (
            steps.steps_ago <= 0 or history.start_date
            < present.as_of_date - {{ bug_window() }} * steps.steps_ago
        )
),

cutoffs as (
    select
        release_index as cutoff_index,
        release_date as as_of_date,
        cycle_start_date,
        bug_window_end_date,
        release,
        is_projected,
        release_index in (
            select found.release_index from present_release as found
        ) as is_present,
        true as has_features
    from releases
    union all by name
    select
        -- Far above any release's, so that no lag reaches the other series.
        (100000 - steps_ago)::integer as cutoff_index,
        as_of_date,
        coalesce(
            lag(as_of_date) over by_date, as_of_date - {{ bug_window() }}
        )::date as cycle_start_date,
        coalesce(
            lead(as_of_date) over by_date, as_of_date + {{ bug_window() }}
        )::date as bug_window_end_date,
        steps_ago < 0 as is_projected,
        steps_ago = 0 as is_present,
        steps_ago < {{ var('day_cutoffs') }} as has_features
    from days
    window by_date as (order by as_of_date)
)

select
    *,
    min(cutoff_index) over series as first_cutoff_index,
    bool_or(is_present) over series as leads_to_present,
    -- Where another source holds the present back, a source's only listing is
    -- still the best that is known of its packages.
    bool_or(is_present) over (series order by cutoff_index) as borrows_listings
from cutoffs
window series as (partition by release is null)

with

cutoffs as (select * from {{ ref('int_cutoffs') }}),

set_days as (
    select distinct listed_date from {{ ref('int_table_developers') }}
),

sets as (
    select cutoff_index from cutoffs
    semi join set_days
        on cutoffs.cycle_start_date < set_days.listed_date
        and cutoffs.as_of_date >= set_days.listed_date
    where not is_projected
),

coverage as (
    select
        cutoff_index,
        bool_or(is_bug_window_observed) as has_window,
        bool_or(is_cycle_observed) as has_cycle,
        bool_or(has_current_bugs) as has_bugs,
        bool_or(has_current_people) as has_people
    from {{ ref('int_cutoff_coverage') }}
    group by cutoff_index
),

-- Features go up to the present, or one cutoff past the last known outcome.
ends as (
    select
        cutoffs.first_cutoff_index,
        max(case
            when coverage.has_window then cutoff_index + 1
            when cutoffs.is_present and coverage.has_bugs then cutoff_index
        end) as last_bug_index,
        max(cutoff_index + 1) filter (
            where coverage.has_cycle
            or sets.cutoff_index is not null
            or cutoffs.is_present and coverage.has_people
        ) as last_cycle_index
    from cutoffs
    left join coverage using (cutoff_index)
    left join sets using (cutoff_index)
    group by cutoffs.first_cutoff_index
)

select
    cutoffs.*,
    coalesce(cutoffs.release, cutoffs.as_of_date::varchar) as cutoff,
    (cutoffs.has_features and cutoffs.cutoff_index <= ends.last_bug_index)
    is true as has_bug_features,
    (
        cutoffs.has_features
        and cutoffs.cutoff_index
        between first_cutoff_index + 1 and ends.last_cycle_index
    ) is true as has_cycle_features,
    lag(cutoffs.is_present, 1, false) over (order by cutoffs.cutoff_index)
        as follows_present
from cutoffs
inner join ends using (first_cutoff_index)

{{ config(materialized='batched_table') }}

with

packages as (select distinct package from {{ ref('int_load_packages') }}),

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where {{ in_batch() }}
),

scopes as (select * from {{ ref('int_scopes') }}),

by_load as (
    select
        cutoffs.cutoff_index,
        scopes.package,
        scopes.subject,
        scopes.bug_signal,
        not cutoffs.is_projected and bool_or(if(
            scopes.subject = 'uploads',
            scopes.since_date <= cutoffs.cycle_start_date
            and scopes.until_date >= cutoffs.as_of_date,
            scopes.since_date <= cutoffs.as_of_date
            and scopes.until_date >= cutoffs.bug_window_end_date
        )) as is_covered,
        bool_or(
            scopes.since_date < cutoffs.as_of_date
            and scopes.until_date >= cutoffs.as_of_date
        ) as is_current,
        min(scopes.known_date) <= cutoffs.as_of_date as is_known
    from scopes
    cross join cutoffs
    group by
        cutoffs.cutoff_index, cutoffs.is_projected, cutoffs.as_of_date,
        scopes.load_id, scopes.package, scopes.subject, scopes.bug_signal
),

covered as (
    select
        cutoff_index,
        package,
        bool_or(is_covered) filter (where subject = 'uploads') as has_cycle,
        bool_or(is_current) filter (where subject = 'uploads') as has_uploads,
        bool_or(is_current) filter (where subject != 'bugs') as has_people,
        {{ by_bug_signal('is_covered') }} as has_window,
        {{ by_bug_signal('is_current') }} as has_bugs,
        bool_or(is_known) filter (where bug_signal = 'reports') as is_known,
        max(bug_signal) as bug_signal
    from by_load
    group by cutoff_index, package
)

select
    cutoff_index,
    package,
    covered.has_cycle is true as is_cycle_observed,
    covered.has_window is true as is_bug_window_observed,
    covered.has_uploads is true as has_current_uploads,
    covered.has_people is true as has_current_people,
    covered.has_bugs is true as has_current_bugs,
    covered.is_known is false as is_tracked_later,
    covered.bug_signal
from packages
cross join cutoffs
left join covered using (cutoff_index, package)

with

cutoffs as (
    select
        *,
        bug_window_end_date + {{ var('neglect_days') }} as known_date
    from {{ ref('int_cutoffs') }}
    where has_features and not is_projected
),

coverage as (
    select * from {{ ref('int_cutoff_coverage') }}
    where bug_signal = 'reports' and is_bug_window_observed
),

scopes as (
    select * from {{ ref('int_scopes') }}
    where subject = 'uploads'
),

observed as (
    select distinct
        cutoffs.cutoff_index,
        scopes.package,
        cutoffs.known_date
    from cutoffs
    inner join scopes
        on cutoffs.as_of_date >= scopes.since_date
        and cutoffs.known_date <= scopes.until_date
),

bugs as (
    select
        cutoffs.cutoff_index,
        waits.package,
        bool_or(waits.is_neglected) as is_neglected
    from {{ ref('int_bug_waits') }} as waits
    inner join cutoffs
        on waits.bug_date >= cutoffs.as_of_date
        and waits.bug_date < cutoffs.bug_window_end_date
    group by cutoffs.cutoff_index, waits.package
),

-- The days on which a bug would have met this upload first, and in time.
safe_spans as (
    select
        package,
        greatest(
            upload_date - {{ var('neglect_days') }},
            lag(upload_date) over (partition by package order by upload_date)
            + 1
        ) as start_date,
        upload_date + 1 as end_date
    from {{ ref('int_upload_kinds') }}
),

safe_shares as (
    select
        cutoffs.cutoff_index,
        spans.package,
        sum(
            least(spans.end_date, cutoffs.bug_window_end_date)
            - greatest(spans.start_date, cutoffs.as_of_date)
        ) / max(cutoffs.bug_window_end_date - cutoffs.as_of_date) as safe_share
    from safe_spans as spans
    inner join cutoffs
        on spans.end_date > cutoffs.as_of_date
        and spans.start_date < cutoffs.bug_window_end_date
    group by cutoffs.cutoff_index, spans.package
)

select
    cutoff_index,
    package,
    observed.known_date,
    bugs.is_neglected is true as is_neglected,
    bugs.package is not null as has_bug,
    1 - coalesce(safe_shares.safe_share, 0) as exposed_share
from observed
semi join coverage using (cutoff_index, package)
left join bugs using (cutoff_index, package)
left join safe_shares using (cutoff_index, package)

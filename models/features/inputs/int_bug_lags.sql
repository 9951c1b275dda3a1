{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_feature_cutoffs') }}
    where {{ in_batch() }} and has_bug_features
),

packages as not materialized (select * from {{ ref('int_cutoff_packages') }}),

coverage as not materialized (select * from {{ ref('int_cutoff_coverage') }}),

counts as not materialized (select * from {{ ref('int_cutoff_bugs') }}),

-- By cutoff number, not by row, so that a gap cannot shift a history.
earlier_windows as (
    select
        cutoffs.cutoff_index,
        counts.package,
        counts.bug_count,
        lags.releases_ago,
        pow({{ var('smoothing_decay') }}, lags.releases_ago) as weight
    from cutoffs
    cross join
        generate_series(1, {{ var('bug_history_releases') }})
            as lags (releases_ago)
    inner join counts
        on cutoffs.cutoff_index - lags.releases_ago
        = counts.cutoff_index
    where counts.bug_count is not null
),

histories as (
    select
        cutoff_index,
        package,
        max(if(releases_ago = 1, bug_count, null)) as bug_count_lag_1,
        max(if(releases_ago = 2, bug_count, null)) as bug_count_lag_2,
        sum(bug_count)::bigint as recent_bug_count,
        -- Rounded, because the order of a parallel sum moves its last digits.
        round(sum(weight * bug_count) / sum(weight), 9) as smoothed_bug_count
    from earlier_windows
    group by cutoff_index, package
)

select
    cutoff_index,
    package,
    cutoffs.release,
    cutoffs.as_of_date,
    histories.* exclude (cutoff_index, package),
    packages.size_bytes
from packages
inner join cutoffs using (cutoff_index)
inner join coverage using (cutoff_index, package)
left join histories using (cutoff_index, package)
-- That a tracker will name a package later on would give away a bug to come.
where packages.is_known_at_cutoff and not coverage.is_tracked_later

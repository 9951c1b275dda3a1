with

trends as not materialized (
    select * from {{ ref('default_bug_trend_features') }}
),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

counts as (select * from {{ ref('int_cutoff_bugs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

-- With no observed window to go by, every forecast would be a false zero.
informed_cutoffs as (
    select distinct cutoff_index from trends
    where smoothed_bug_count is not null
),

examples as not materialized (
    select
        trends.* replace (cutoffs.cutoff as release),
        counts.bug_count,
        counts.bug_count is not null
        and (trends.recent_bug_count > 0) is true as is_eligible,
        cutoffs.is_present and coverage.has_current_bugs
        and informed_cutoffs.cutoff_index is not null as is_forecast
    from trends
    inner join cutoffs using (cutoff_index)
    inner join counts using (cutoff_index, package)
    inner join coverage using (cutoff_index, package)
    left join informed_cutoffs using (cutoff_index)
),

surplus as (
    {{ surplus_packages('trends') }}
)

select
    examples.*,
    case
        when examples.bug_count is null or surplus.package is not null then 0
        -- With no observed window before it, it would pass for a quiet package.
        when examples.smoothed_bug_count is null then 0
        else {{ var('bug_training_releases') }}
    end as training_releases
from examples
left join surplus using (cutoff_index, package)

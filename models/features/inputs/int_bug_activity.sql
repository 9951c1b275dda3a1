{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_feature_cutoffs') }}
    where {{ in_batch() }} and has_bug_features
),

bugs as (
    select
        package,
        created_at::date as bug_date,
        count(*) over (partition by bug_id, created_at::date) > 1 as is_shared
    from {{ ref('fct_bugs') }}
),

days as (
    select
        package,
        bug_date,
        count(*) as bug_count,
        count(*) filter (where is_shared) as shared_count
    from bugs
    group by package, bug_date
),

months as (
    select
        cutoffs.cutoff_index,
        days.package,
        (cutoffs.as_of_date - days.bug_date - 1) // 30 as months_ago,
        sum(days.bug_count) as bug_count,
        sum(days.shared_count) as shared_count,
        count(*) as day_count,
        sum(days.bug_count * {{ decay(
            243.5, '(cutoffs.as_of_date - days.bug_date)'
        ) }}) as weighted_count,
        min(cutoffs.as_of_date - days.bug_date) as youngest_age,
        max(cutoffs.as_of_date - days.bug_date) as oldest_age
    from days
    inner join cutoffs on days.bug_date < cutoffs.as_of_date
    group by all
)

select
    cutoff_index,
    package,
    {% for months in [2, 6, 12, 36] %}
        {{ decayed_sum('bug_count', months, 'months_ago') }}
            as bug_rate_{{ months }}m,
        {{ decayed_sum('day_count', months, 'months_ago') }}
            as bug_day_rate_{{ months }}m,
        {{ decayed_sum(1, months, 'months_ago') }}
            as bug_month_rate_{{ months }}m,
    {% endfor %}
    -- The usual count for six months at the rate that these weights show.
    (sum(weighted_count) / 65536 * ln(2) * 6 / 8)::float as day_smoothed_count,
    min(youngest_age)::integer as days_since_bug,
    max(oldest_age)::integer as days_since_first_bug,
    sum(bug_count)::integer as lifetime_bug_count,
    count(*)::integer as lifetime_bug_month_count,
    (sum(shared_count) / sum(bug_count))::float as shared_bug_share
from months
group by cutoff_index, package

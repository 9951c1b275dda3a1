with

releases as (
    select * from {{ ref('dim_releases') }}
    where release_index <= bug_forecast_index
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
        releases.release_index,
        days.package,
        (releases.release_date - days.bug_date - 1) // 30 as months_ago,
        sum(days.bug_count) as bug_count,
        sum(days.shared_count) as shared_count,
        count(*) as day_count,
        min(releases.release_date - days.bug_date) as youngest_age,
        max(releases.release_date - days.bug_date) as oldest_age
    from days
    inner join releases on days.bug_date < releases.release_date
    group by all
)

select
    release_index,
    package,
    {% for months in [2, 6, 12, 36] %}
        {{ decayed_sum('bug_count', months, 'months_ago') }}
            as bug_rate_{{ months }}m,
        {{ decayed_sum('day_count', months, 'months_ago') }}
            as bug_day_rate_{{ months }}m,
        {{ decayed_sum(1, months, 'months_ago') }}
            as bug_month_rate_{{ months }}m,
    {% endfor %}
    min(youngest_age)::integer as days_since_bug,
    max(oldest_age)::integer as days_since_first_bug,
    sum(bug_count)::integer as lifetime_bug_count,
    count(*)::integer as lifetime_bug_month_count,
    (sum(shared_count) / sum(bug_count))::float as shared_bug_share
from months
group by release_index, package

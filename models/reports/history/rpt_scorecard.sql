{{ config(materialized='view') }}

with

outcomes as (select * from {{ ref('int_forecast_outcomes') }}),

bug_scores as (
    select
        as_of_date,
        until_date,
        package,
        bug_count,
        unnest([false, true]) as is_baseline,
        unnest([expected_bugs, baseline_bugs]) as predicted
    from outcomes
    where bug_count is not null and expected_bugs is not null
),

bug_ranks as (
    select
        *,
        {{ mean_rank('bug_count', 'as_of_date, is_baseline') }} as true_rank,
        {{ mean_rank('predicted', 'as_of_date, is_baseline') }} as own_rank,
        row_number() over (
            partition by as_of_date, is_baseline
            order by predicted desc, package asc
        ) as place
    from bug_scores
),

-- The baseline takes the longest silence for the likeliest to last.
idle_scores as (
    select
        as_of_date,
        until_date,
        upload_count = 0 as is_idle,
        unnest([false, true]) as is_baseline,
        unnest([no_upload_probability, -epoch(last_uploaded_at)]) as predicted
    from outcomes
    where upload_count is not null and no_upload_probability is not null
),

idle_ranks as (
    select
        *,
        {{ mean_rank('predicted', 'as_of_date, is_baseline') }} as own_rank
    from idle_scores
),

risk_scores as (
    select
        * exclude (predicted, baseline),
        unnest([false, true]) as is_baseline,
        unnest([predicted, baseline]) as score
    from {{ ref('int_risk_outcomes') }}
),

risk_ranks as (
    select
        *,
        -- The frame takes in the whole of a tie, as the backtest does.
        avg(is_hit::integer) over (ranking order by score desc) as hit_share,
        row_number() over (ranking order by score desc, package asc) as place
    from risk_scores
    window ranking as (partition by as_of_date, task, is_baseline)
),

risk_figures as (
    select
        as_of_date,
        until_date,
        is_complete,
        is_baseline,
        count(*) as package_count,
        task,
        unnest(['ap', 'p@25', 'p@100']) as metric,
        unnest([
            avg(hit_share) filter (where is_hit),
            avg(is_hit::integer) filter (where place <= 25),
            avg(is_hit::integer) filter (where place <= 100)
        ]) as value
    from risk_ranks
    group by as_of_date, until_date, is_complete, is_baseline, task
    having bool_or(is_hit)
),

window_figures as (
    select
        as_of_date,
        until_date,
        is_baseline,
        count(*) as package_count,
        'bugs' as task,
        unnest(['rho', 'share@100']) as metric,
        unnest([
            corr(true_rank, own_rank),
            sum(if(place <= 100, bug_count, 0)) / sum(bug_count)
        ]) as value
    from bug_ranks
    group by as_of_date, until_date, is_baseline
    union all
    select
        as_of_date,
        until_date,
        is_baseline,
        count(*) as package_count,
        'uploads' as task,
        'auc' as metric,
        (avg(own_rank) filter (where is_idle) - (count_if(is_idle) + 1) / 2)
        / count_if(not is_idle) as value
    from idle_ranks
    group by as_of_date, until_date, is_baseline
    union all
    select
        as_of_date,
        until_date,
        unnest([false, true]) as is_baseline,
        count(*) as package_count,
        'developers' as task,
        'hit@1' as metric,
        unnest([avg(is_hit::integer), avg(is_baseline_hit::integer)]) as value
    from outcomes
    where is_hit is not null and is_baseline_hit is not null
    group by as_of_date, until_date
),

figures as (
    select
        *,
        until_date = as_of_date + {{ bug_window() }} as is_complete
    from window_figures
    union all by name
    select * from risk_figures
)

-- Rounded, because the order of a parallel sum moves its last digits.
select
    as_of_date,
    task,
    metric,
    round(max(value) filter (where not is_baseline), 9) as value,
    round(max(value) filter (where is_baseline), 9) as baseline_value,
    case task
        when 'bugs' then 'day_smoothing'
        when 'uploads' then 'longest silence'
        when 'attention' then 'recent_bugs'
        when 'orphans' then 'silence'
        else 'recency'
    end as baseline,
    max(package_count) as package_count,
    (until_date - as_of_date)::integer as day_count,
    is_complete
from figures
where isfinite(value)
group by as_of_date, until_date, is_complete, task, metric
order by as_of_date, task, metric

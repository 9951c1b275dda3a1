{{ config(materialized='view') }}

with

metrics as (select * from {{ source('ml', 'metrics') }}),

upper_bounds as (select * from {{ source('ml', 'upper_bounds') }}),

figures as (
    select
        *,
        false as is_upper_bound
    from metrics
    -- A metric such as mrr[k=1] is of a setting that a model only tried.
    where not contains(metric, '[')
    union all by name
    select
        *,
        true as is_upper_bound
    from upper_bounds
),

means as (
    select
        task,
        model,
        metric,
        is_upper_bound,
        count(*) as release_count,
        -- In a fixed order, so that the last digit is the same every time.
        favg(value order by release) as mean
    from figures
    group by task, model, metric, is_upper_bound
)

select
    task,
    model,
    metric,
    -- A mean over fewer releases would not compare with the other models'.
    if(
        release_count = max(release_count) over (partition by task, metric),
        mean,
        null
    ) as value,
    release_count,
    metric in ('packages', 'new_packages', 'handovers', 'first_time', 'cases')
        as is_count,
    is_upper_bound
from means

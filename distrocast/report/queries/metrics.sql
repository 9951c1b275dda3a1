-- One task's metrics, for each release and (with a null release) as their mean.
with

-- A metric in brackets is of a setting that a model tried and did not choose.
held as (
    select *, count(distinct release) over (partition by metric) as release_count
    from ml.metrics
    where task = ? and not contains(metric, '[')
),

means as (
    select
        release,
        metric,
        model,
        -- A mean over fewer releases than the others' would not compare with them.
        if(release is null and count(*) < max(release_count), null, avg(value)) as value
    from held
    group by grouping sets ((release, metric, model), (metric, model))
)

select
    release,
    metric,
    map_from_entries(list((model, value))) as by_model,
    max(value) as highest,
    min(value) as lowest,
    metric in ('packages', 'new_packages', 'handovers', 'first_time') as is_count,
    list(
        model order by model != 'default', model not in ('last', 'smoothing', 'recency'), model
    ) as models
from means
left join marts.dim_releases using (release)
group by release, release_index, metric
order by release_index nulls first, is_count, metric

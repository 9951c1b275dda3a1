-- One task's metrics, for each release and (with a null release) as their mean.
with

means as (
    select * from reports.rpt_metric_means
    where task = ? and not is_upper_bound
),

figures as (
    select
        null as release,
        metric,
        model,
        value,
        is_count
    from means
    union all
    select
        metrics.release,
        metrics.metric,
        metrics.model,
        metrics.value,
        means.is_count
    from ml.metrics as metrics
    inner join means using (task, model, metric)
)

select
    release,
    metric,
    map_from_entries(list((model, value))) as by_model,
    max(value) as highest,
    min(value) as lowest,
    is_count,
    list(
        model order by
            model != 'default',
            model not in ('last', 'smoothing', 'recency'),
            model
    ) as models
from figures
left join marts.dim_releases using (release)
group by release, release_index, metric, is_count
order by release_index nulls first, release nulls first, is_count, metric

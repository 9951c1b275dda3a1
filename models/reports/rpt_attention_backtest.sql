{{ config(materialized='view') }}

with

metrics as (
    select * from {{ source('ml', 'metrics') }}
    where
        {% for task in ['neglect', 'orphans'] %}
            {{ 'or' if not loop.first }} task = '{{ task }}'
            and {{ run_is_current(
                source('ml', 'runs'), ref('build'), 'evaluate', task
            ) }}
        {% endfor %}
),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }})

select
    metrics.task,
    metrics.release,
    metrics.model as ranking,
    {% for column, metric in {
        'average_precision': 'ap',
        'precision_at_25': 'p@25',
        'precision_at_100': 'p@100',
    }.items() %}
        max(metrics.value) filter (where metrics.metric = '{{ metric }}')
            as {{ column }},
        max(metrics.value)
        filter (where metrics.metric = 'weighted_{{ metric }}')
            as weighted_{{ column }},
    {% endfor %}
    (max(metrics.value) filter (where metrics.metric = 'cases'))::bigint
        as case_count,
    (max(metrics.value) filter (where metrics.metric = 'packages'))::bigint
        as package_count,
    min(cutoffs.as_of_date) as as_of_date
from metrics
inner join cutoffs on metrics.release = cutoffs.cutoff
group by metrics.task, metrics.release, metrics.model
order by metrics.task, as_of_date, ranking

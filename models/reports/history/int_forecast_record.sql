{{ config(materialized='view', schema='intermediate') }}

with

attention as (select * from {{ ref('rpt_attention') }}),

facts as (select * from {{ ref('int_attention_facts') }}),

present as (select * from {{ ref('dim_present') }}),

trends as (
    select * from {{ ref('default_bug_trend_features') }}
    semi join present using (cutoff_index)
),

first_choices as (
    select * from {{ source('ml', 'developer_forecast') }}
    where rank = 1
),

last_workers as (
    select
        package,
        arg_max(developer, (last_worked_date, developer)) as developer
    from {{ ref('int_work') }}
    group by package
)

select
    attention.as_of_date,
    package,
    if(attention.score is null, null, attention.rank) as rank,
    attention.score,
    attention.bug_signal,
    attention.expected_bugs,
    coalesce(trends.day_smoothed_count, 0) as baseline_bugs,
    attention.no_upload_probability,
    attention.neglect_probability,
    attention.orphan_probability,
    attention.is_orphaned,
    facts.maintainer_silent_days,
    attention.transitive_dependent_count,
    attention.last_uploaded_at,
    md5(first_choices.developer) as developer_hash,
    md5(last_workers.developer) as baseline_developer_hash
from attention
inner join facts using (package)
left join trends using (package)
left join first_choices using (package)
left join last_workers using (package)

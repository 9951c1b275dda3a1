{{ config(materialized='batched_table') }}

with

packages as (
    select * from {{ ref('int_cutoff_maintainers') }}
    where {{ in_batch() }}
),

uploaders as (
    select * from {{ ref('int_cutoff_uploaders') }}
    where {{ in_batch() }}
),

persons as (
    select
        cutoff_index,
        developer_id,
        min(youngest_age) as silent_days,
        max(oldest_age) as tenure_days,
        (sum(weight_60d) / 65536)::float as rate_60d,
        (sum(weight_365d) / 65536)::float as rate_365d
    from uploaders
    group by cutoff_index, developer_id
),

work as (
    select
        uploaders.*,
        persons.silent_days,
        persons.rate_60d,
        (uploaders.developer_id is not distinct from packages.maintainer_id)
            as is_own
    from uploaders
    inner join packages using (cutoff_index, package)
    inner join persons using (cutoff_index, developer_id)
),

crews as (
    select
        cutoff_index,
        package,
        min(youngest_age) filter (where is_own) as days_since_own_upload,
        min(youngest_age) filter (where not is_own) as days_since_other_upload,
        (sum(if(is_own, weight_365d, 0)) / 65536)::float as own_upload_rate,
        (sum(if(is_own, 0, weight_365d)) / 65536)::float as other_upload_rate,
        sum(if(is_own, 0, recent_count))::integer as recent_other_count,
        sum(recent_count)::integer as recent_upload_count,
        (count(*) filter (where recent_count > 0))::integer
            as recent_people_count,
        (max(weight_365d) / sum(weight_365d))::float as top_person_share,
        arg_min(silent_days, (youngest_age, developer_id))
            as last_uploader_silent_days,
        arg_max(rate_60d, (weight_365d, developer_id)) as top_person_rate
    from work
    group by cutoff_index, package
)

select
    cutoff_index,
    package,
    crews.* exclude (cutoff_index, package),
    persons.silent_days as maintainer_silent_days,
    persons.tenure_days as maintainer_tenure_days,
    persons.rate_60d as maintainer_rate_60d,
    persons.rate_365d as maintainer_rate_365d,
    (persons.rate_60d / (1 + persons.rate_365d))::float as maintainer_pace
from (
    select
        *,
        maintainer_id as developer_id
    from packages
) as held
left join crews using (cutoff_index, package)
left join persons using (cutoff_index, developer_id)

{{ config(materialized='view') }}

with

releases as (select * from {{ ref('dim_releases') }}),

contributions as (select * from {{ ref('int_contributions') }}),

identities as (select * from {{ ref('int_identities') }})

select
    releases.release_index,
    contributions.package,
    identities.developer_id,
    releases.release_index - contributions.release_index as releases_ago,
    max(contributions.last_uploaded_at) as last_uploaded_at,
    sum(contributions.upload_count) as upload_count,
    sum(contributions.high_urgency_count) as high_urgency_count,
    sum(contributions.medium_urgency_count) as medium_urgency_count,
    sum(contributions.low_urgency_count) as low_urgency_count,
    sum(contributions.closed_bug_count) as closed_bug_count
from releases
inner join identities on releases.cycle_start_date = identities.as_of_date
inner join contributions
    on identities.signature_id = contributions.signature_id
    and releases.release_index > contributions.release_index
where releases.release_index <= releases.developer_forecast_index
group by all

{{ config(materialized='view') }}

with

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

contributions as (select * from {{ ref('int_contributions') }}),

identities as (select * from {{ ref('int_identities') }})

select
    cutoffs.cutoff_index,
    contributions.package,
    identities.developer_id,
    cutoffs.cutoff_index - contributions.cutoff_index as releases_ago,
    max(contributions.last_uploaded_at) as last_uploaded_at,
    cutoffs.cycle_start_date,
    sum(contributions.upload_count) as upload_count,
    sum(contributions.high_urgency_count) as high_urgency_count,
    sum(contributions.medium_urgency_count) as medium_urgency_count,
    sum(contributions.low_urgency_count) as low_urgency_count,
    sum(contributions.closed_bug_count) as closed_bug_count
from cutoffs
inner join identities on cutoffs.cycle_start_date = identities.as_of_date
inner join contributions
    on identities.signature_id = contributions.signature_id
    and cutoffs.cutoff_index > contributions.cutoff_index
    and cutoffs.first_cutoff_index <= contributions.cutoff_index
where cutoffs.has_cycle_features
group by all

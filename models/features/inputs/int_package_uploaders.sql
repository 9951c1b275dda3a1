{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_feature_cutoffs') }}
    where {{ in_batch() }}
),

uploads as (select * from {{ ref('int_upload_kinds') }}),

identities as (select * from {{ ref('int_identities') }}),

activity as (select * from {{ ref('int_upload_activity') }}),

aged as (
    select
        cutoffs.cutoff_index,
        uploads.*,
        identities.developer_id,
        cutoffs.cycle_start_date - uploads.upload_date as age,
        activity.upload_count - uploads.upload_number as uploads_ago
    from cutoffs
    inner join identities on cutoffs.cycle_start_date = identities.as_of_date
    inner join uploads
        on identities.signature_id = uploads.signature_id
        and cutoffs.cycle_start_date > uploads.upload_date
    inner join activity
        on cutoffs.cutoff_index - 1 = activity.cutoff_index
        and uploads.package = activity.package
    where cutoffs.has_cycle_features
)

select
    cutoff_index,
    package,
    developer_id,
    (count(*) filter (where uploads_ago < 8))::integer as own_uploads_of_last_8,
    min(uploads_ago)::integer as uploads_since_own,
    {{ decayed_sum(1, 2, 'uploads_ago') }} as own_version_rate,
    {{ decayed_sum(1, 60, 'age') }} as own_upload_rate_60d,
    {{ decayed_sum(1, 365, 'age') }} as own_upload_rate_365d,
    {{ decayed_sum('is_new_upstream', 365, 'age') }} as own_upstream_rate,
    {{ decayed_sum('is_patch', 365, 'age') }} as own_patch_rate,
    {{ decayed_sum('not is_patch', 365, 'age') }} as own_regular_rate,
    {{ decayed_sum('closed_bug_count > 0', 365, 'age') }} as own_fix_rate
from aged
group by cutoff_index, package, developer_id

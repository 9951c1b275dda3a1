{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where {{ in_batch() }} and has_features and not is_projected
),

uploads as (select * from {{ ref('int_upload_kinds') }}),

identities as (select * from {{ ref('int_identities') }}),

aged as (
    select
        cutoffs.cutoff_index,
        uploads.package,
        identities.developer_id,
        cutoffs.as_of_date - uploads.upload_date as age
    from cutoffs
    inner join identities using (as_of_date)
    inner join uploads
        on identities.signature_id = uploads.signature_id
        and cutoffs.as_of_date > uploads.upload_date
)

select
    cutoff_index,
    package,
    developer_id,
    min(age)::integer as youngest_age,
    max(age)::integer as oldest_age,
    {% for days in [60, 365] %}
        sum({{ decay(days, 'age') }})::bigint as weight_{{ days }}d,
    {% endfor %}
    count(*) filter (where age <= 730) as recent_count
from aged
group by cutoff_index, package, developer_id

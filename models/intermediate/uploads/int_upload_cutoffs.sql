{{ config(materialized='view') }}

with

upload_releases as (select * from {{ ref('int_upload_releases') }}),

uploads as (select * from {{ ref('int_uploads') }}),

days as (
    select * from {{ ref('int_cutoffs') }}
    where release is null
)

select
    release_index as cutoff_index,
    upload_id
from upload_releases
where release_index is not null
union all
select
    days.cutoff_index,
    uploads.upload_id
from uploads
asof inner join days on uploads.uploaded_at < days.as_of_date
where uploads.exclusion_reason is null

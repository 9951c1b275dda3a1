with

uploads as (
    select * from {{ ref('int_uploads') }}
    where exclusion_reason is null
),

releases as (select * from {{ ref('int_release_windows') }})

select
    uploads.upload_id,
    uploads.package,
    releases.release_index as cycle_index,
    releases.is_projected is not false as is_after_calendar,
    uploads.uploaded_at < releases.cycle_start_date as is_before_calendar
from uploads
asof left join releases on uploads.uploaded_at < releases.release_date

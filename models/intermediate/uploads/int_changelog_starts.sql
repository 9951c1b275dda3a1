with

changelogs as (select * from {{ ref('stg_raw__changelogs') }}),

uploads as (select * from {{ ref('int_upload_records') }}),

loads as (select * from {{ ref('stg_raw__loads') }})

select
    changelogs.load_id,
    changelogs.file_name,
    changelogs.package,
    loads.source = 'changelogs' as is_of_shipped_version,
    -- What came before a trimmed file's last entry is unknown.
    if(
        changelogs.is_trimmed,
        coalesce(
            arg_max(uploads.uploaded_at, uploads.line_number)::date,
            date 'infinity'
        ),
        date '-infinity'
    ) as start_date
from changelogs
inner join loads on changelogs.load_id = loads.load_id
inner join uploads
    on changelogs.load_id = uploads.load_id
    and changelogs.file_name = uploads.file_name
    and changelogs.package = uploads.package
group by
    changelogs.load_id, changelogs.file_name, changelogs.package,
    changelogs.is_trimmed, loads.source
-- A system's changelog with none of the distribution's own development in it
-- shows nothing of that.
having
    loads.source != 'system'
    or bool_or(not (uploads.is_from_vendor or uploads.is_stable_update))

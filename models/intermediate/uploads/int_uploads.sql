with

entries as (select * from {{ ref('stg_raw__changelog_entries') }}),

table_rows as (select * from {{ ref('stg_raw__uploads') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

records as (
    select
        *,
        len(closed_bug_ids) as closed_bug_count,
        true as is_changelog_entry
    from entries
    union all by name
    select
        *,
        false as is_changelog_entry
    from table_rows
),

-- A changelog has one entry per version. A table may give a version several
-- rows, and without a version nothing shows that two rows are one upload.
with_repeats as (
    select
        *,
        version is not null and if(
            bool_or(is_changelog_entry) over (partition by package, version),
            row_number() over (
                partition by package, version
                order by
                    is_changelog_entry desc, uploaded_at asc,
                    load_id asc, file_name asc, line_number asc
            ),
            row_number() over (
                partition by package, version, uploaded_at, signer_name
                order by load_id, file_name, line_number
            )
        ) > 1 as is_repeat
    from records
)

select
    row_number() over (
        order by uploads.load_id, uploads.file_name, uploads.line_number
    ) as upload_id,
    uploads.* exclude (is_repeat),
    case
        when uploads.is_repeat then 'repeat'
        when uploads.uploaded_at is null then 'no_readable_date'
        -- A day's grace for a clock in the wrong zone.
        when uploads.uploaded_at > loads.loaded_at + to_days(1)
            then 'dated_in_future'
    end as exclusion_reason
from with_repeats as uploads
inner join loads on uploads.load_id = loads.load_id

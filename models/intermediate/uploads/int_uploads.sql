with

records as (
    select * from {{ ref('int_upload_records') }}
    where (uploaded_at < {{ as_of() }}) is not false
),

spans as (
    select * from {{ ref('int_load_spans') }}
    where
        subject = 'uploads'
        and coalesce(stray_before_date, stray_from_date) is not null
),

-- A changelog has one entry per version. A table may give a version several
-- rows, and without a version nothing shows that two rows are one upload.
with_repeats as (
    select
        *,
        commit_id is null and version is not null and if(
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
    uploads.* exclude (is_repeat, is_in_future, is_from_vendor),
    case
        when uploads.is_repeat then 'repeat'
        when uploads.uploaded_at is null then 'no_readable_date'
        when uploads.is_in_future then 'dated_in_future'
        when uploads.is_from_vendor then 'other_vendor'
        when uploads.is_stable_update then 'stable_update'
        when uploads.kind not in ('new', 'version', 'fix') then uploads.kind
        when
            uploads.uploaded_at < spans.stray_before_date
            or uploads.uploaded_at >= spans.stray_from_date
            then 'stray_date'
    end as exclusion_reason
from with_repeats as uploads
left join spans on uploads.load_id = spans.load_id

with

totals as (
    select
        (
            select count(*) from {{ ref('int_upload_records') }} as records
            where (records.uploaded_at < {{ as_of() }}) is not false
        ) as loaded_count,
        (
            select count(uploads.release)
            from {{ ref('fct_uploads') }} as uploads
            where uploads.exclusion_reason is null
        ) as counted_count,
        (
            select count(*) from {{ ref('fct_exclusions') }} as exclusions
            where exclusions.record_kind = 'upload'
        ) as excluded_count
)

select * from totals
where loaded_count != counted_count + excluded_count

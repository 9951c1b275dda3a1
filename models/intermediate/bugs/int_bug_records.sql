with

reports as (select * from {{ ref('stg_raw__bugs') }}),

uploads as (select * from {{ ref('int_uploads') }}),

-- A table of uploads counts its fixes without naming them.
fixes as (
    select
        load_id,
        file_name,
        line_number,
        package,
        uploaded_at as created_at,
        unnest(coalesce(closed_bug_ids, list_transform(
            range(closed_bug_count),
            lambda n: concat('upload:', line_number, ':', n + 1)
        ))) as bug_id
    from uploads
    where exclusion_reason is null and not exists (from reports)
),

records as (
    select * from reports
    union all by name
    select * from fixes
)

select
    *,
    case
        when package is null then 'no_package'
        when row_number() over (
                partition by bug_id, package
                order by created_at, load_id, file_name, line_number
            ) > 1 then 'repeat'
    end as exclusion_reason
from records

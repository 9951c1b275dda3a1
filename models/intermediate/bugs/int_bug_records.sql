with

reports as (select * from {{ ref('int_reports') }}),

uploads as (select * from {{ ref('int_uploads') }}),

signals as (select * from {{ ref('int_trackers') }}),

trackers as (
    select distinct
        load_id,
        package
    from {{ ref('int_scopes') }}
    where bug_signal = 'reports'
),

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
        ))) as bug_id,
        'fixes' as bug_signal
    from uploads
    anti join trackers using (package)
    where
        coalesce(exclusion_reason, 'stable_update') = 'stable_update'
        and {{ counts_signal("'fixes'") }}
),

records as (
    select
        reports.* replace (
            coalesce(
                reports.exclusion_reason,
                if(signals.is_counted, null, 'other_signal'),
                if(trackers.package is null, 'outside_scope', null)
            ) as exclusion_reason
        ),
        'reports' as bug_signal
    from reports
    inner join signals using (load_id)
    left join trackers using (load_id, package)
    union all by name
    select * from fixes
)

select
    * replace (
        coalesce(exclusion_reason, if(
            row_number() over (
                partition by bug_id, package, exclusion_reason
                order by created_at, load_id, file_name, line_number
            ) > 1,
            'repeat',
            null
        )) as exclusion_reason
    )
from records

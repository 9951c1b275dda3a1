with

coverage as (
    select * from {{ ref('stg_raw__coverage') }}
    where subject = 'uploads'
),

changelogs as (select * from {{ ref('stg_raw__changelogs') }}),

uploads as (select * from {{ ref('int_uploads') }}),

-- What came before a trimmed file's last entry is unknown.
file_starts as (
    select
        changelogs.load_id,
        changelogs.package,
        if(
            changelogs.is_trimmed,
            coalesce(
                arg_max(uploads.uploaded_at, uploads.line_number)::date,
                date 'infinity'
            ),
            date '-infinity'
        ) as start_date
    from changelogs
    inner join uploads
        on changelogs.load_id = uploads.load_id
        and changelogs.file_name = uploads.file_name
        and changelogs.package = uploads.package
    group by
        changelogs.load_id, changelogs.file_name, changelogs.package,
        changelogs.is_trimmed
),

histories as (
    select
        load_id,
        package,
        min(start_date) as start_date,
        true as names_fixes
    from file_starts
    group by load_id, package
    union all
    select
        load_id,
        '' as package,
        date '-infinity' as start_date,
        count(closed_bug_count) > 0 as names_fixes
    from uploads
    where not is_changelog_entry
    group by load_id
)

select
    histories.load_id,
    histories.package,
    histories.names_fixes,
    greatest(histories.start_date, coverage.complete_from_date)
        as complete_from_date,
    coverage.complete_until_date
from histories
inner join coverage on histories.load_id = coverage.load_id

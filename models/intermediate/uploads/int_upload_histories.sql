with

coverage as (
    select * from {{ ref('stg_raw__coverage') }}
    where subject = 'uploads'
),

starts as (select * from {{ ref('int_changelog_starts') }}),

shipped_histories as (select * from {{ ref('int_shipped_histories') }}),

uploads as (select * from {{ ref('int_uploads') }}),

histories as (
    select
        load_id,
        package,
        min(start_date) as start_date,
        true as names_fixes
    from starts
    where not is_of_shipped_version
    group by load_id, package
    union all by name
    select
        *,
        true as names_fixes
    from shipped_histories
    union all by name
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
    least(histories.end_date, coverage.complete_until_date)
        as complete_until_date
from histories
inner join coverage on histories.load_id = coverage.load_id
